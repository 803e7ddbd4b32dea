import fc from "fast-check";
import { expect, test } from "vitest";
import { bytesHeld, isSameData, withDefaults } from "./plain-data.ts";
import { fromStoredForm, PROJECT_VERSION, parseManifest, toStoredForm } from "./stored-form.ts";

const SEEDED = { seed: 1, numRuns: 300 };

const roundTrip = (value) => {
  const { manifest, arrays } = toStoredForm(value);
  return fromStoredForm(parseManifest(manifest), arrays);
};

const key = fc.oneof(
  fc.string(),
  fc.constantFrom("$", "$$", "$array", "$shared", "$$number", "__proto__", "constructor"),
);
const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(
      fc.double(),
      fc.string({ unit: "binary" }),
      fc.boolean(),
      fc.bigInt(),
      fc.constantFrom(null, undefined, -0),
    ),
    fc.oneof(fc.float32Array(), fc.uint8Array(), fc.bigInt64Array()),
    fc.array(tie("data"), { maxLength: 4 }),
    fc.array(fc.tuple(key, tie("data")), { maxLength: 3 }).map(Object.fromEntries),
  ),
}));

test("plain data comes back exactly", () => {
  fc.assert(
    fc.property(data, (value) => isSameData(roundTrip(value), value)),
    SEEDED,
  );
  expect(roundTrip({ a: [Number.NaN, -Infinity, -0, undefined], $array: 1n })).toStrictEqual({
    a: [Number.NaN, -Infinity, -0, undefined],
    $array: 1n,
  });
});

test("what was shared is shared again, and its arrays are stored once", () => {
  fc.assert(
    fc.property(data, (value) => {
      const inner = { value };
      const outer = [inner, inner];
      const whole = { outer, again: { outer, inner } };
      const back = roundTrip(whole);
      expect(back.again.outer).toBe(back.outer);
      expect(back.again.inner).toBe(back.outer[1]);
      expect(toStoredForm(whole).arrays).toHaveLength(toStoredForm(value).arrays.length);
    }),
    SEEDED,
  );
});

test("what is not plain data is refused, and never stored as something else", () => {
  for (const value of [new Map(), new Date(), () => {}, new ArrayBuffer(1), new DataView(new ArrayBuffer(1))]) {
    expect(() => toStoredForm({ value })).toThrow("cannot be stored");
  }
});

test.each([
  [{ version: PROJECT_VERSION + 1 }, "Update Pointsight"],
  [{ version: "1" }, "has no version"],
  [{ format: "other" }, "not a Pointsight project"],
  [{ arrays: [{ type: "constructor", length: 1 }] }, "does not list its arrays"],
  [{ content: { $array: 0 } }, "not there"],
  [{ shared: [[{ $shared: 0 }]] }, "not there"],
  [{ shared: [[0], ...Array.from({ length: 40 }, (_, $shared) => [{ $shared }, { $shared }])] }, "too many values"],
])("a manifest with %j is refused", (change, cause) => {
  const text = JSON.stringify({ ...JSON.parse(toStoredForm({}).manifest), ...change });
  expect(() => fromStoredForm(parseManifest(text), [])).toThrow(cause);
});

test("members that stored content lacks get their initial values, and its own are kept", () => {
  const initial = { list: [1], inner: { old: 1, added: 2 }, chosen: "a", byId: {} };
  const stored = { list: [], inner: { old: 5 }, chosen: null, byId: { x: 1 }, later: true };
  expect(withDefaults(initial, stored)).toEqual({ ...stored, inner: { old: 5, added: 2 } });
});

test("a buffer is counted once, whole, however many views hold it", () => {
  const values = new Uint8Array(10_000);
  const counted = new Set();
  expect(bytesHeld([values.subarray(0, 1), values], counted)).toBe(10_032);
  expect(bytesHeld(values.subarray(5), counted)).toBe(0);
});
