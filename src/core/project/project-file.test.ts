import fc from "fast-check";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { runJob } from "../../jobs/jobs.ts";
import { createCloud } from "../cloud/cloud.ts";
import { InputError } from "../errors.ts";
import { isProjectFile } from "./is-project.ts";
import { ARRAYS_NAME, checkProjectSize, MANIFEST_NAME } from "./layout.ts";
import { fromStoredForm, parseManifest, toStoredForm } from "./stored-form.ts";

const fields = [{ name: "time", width: 1, values: BigUint64Array.of(1n, 2n ** 63n) }];
const cloud = createCloud("=1+1.pcd", Float64Array.of(701362.56, 4485513.72, 0.1, 701362.57, 4485513.73, 0.2), {
  fields,
});
const entry = {
  id: "a",
  cloud,
  info: (await runJob("info", cloud)).result,
  role: "scene",
  className: "",
  visible: true,
};
const content = { workspace: { clouds: [entry] } };

const save = async (value) =>
  new Uint8Array(await (await runJob("saveProject", toStoredForm(value))).result.arrayBuffer());

async function open(bytes) {
  const { manifest, arrays } = (await runJob("openProject", { name: "p.psproject", data: new Blob([bytes]) })).result;
  return fromStoredForm(parseManifest(manifest), arrays);
}

const file = await save(content);
const members = unzipSync(file);

test("arrays of every type, view and length come back exactly", async () => {
  const array = fc.oneof(
    fc.int8Array(),
    fc.uint16Array(),
    fc.int32Array(),
    fc.float32Array(),
    fc.float64Array(),
    fc.bigInt64Array(),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(array), async (arrays) => {
      const whole = { ...content, later: arrays.flatMap((values) => [values, values.subarray(1)]) };
      expect(await open(await save(whole))).toStrictEqual(whole);
    }),
    { seed: 1, numRuns: 30 },
  );
  const long = new Uint8Array(new SharedArrayBuffer(2_500_001)).map((_, index) => index % 251);
  expect(Buffer.compare((await open(await save({ ...content, long }))).long, long)).toBe(0);
});

test("a project is known by its content, also when it has been zipped again in a folder", async () => {
  const again = zipSync({ work: { [ARRAYS_NAME]: members[ARRAYS_NAME], [MANIFEST_NAME]: members[MANIFEST_NAME] } });
  expect(await open(again)).toEqual(content);
  const holdingOne = zipSync({ "p.psproject": file, "a.pcd": new Uint8Array(1) }, { level: 0 });
  const candidates = [file, file.subarray(0, 100), again, holdingOne, strToU8(MANIFEST_NAME)];
  const verdicts = await Promise.all(candidates.map((bytes) => isProjectFile("x.zip", new Blob([bytes]))));
  expect(verdicts).toEqual([true, true, true, false, false]);
});

test("a cut or corrupted project is refused by name, unless the damage missed its content", async () => {
  const place = fc.nat(file.length - 1);
  const cut = place.map((length) => file.subarray(0, length));
  const flipped = fc.tuple(place, fc.integer({ min: 1, max: 255 })).map(([at, bits]) => file.with(at, file[at] ^ bits));
  await fc.assert(
    fc.asyncProperty(fc.oneof(cut, flipped), async (bytes) => {
      const outcome = await open(bytes).catch((error) => error);
      if (outcome instanceof InputError) expect(outcome.message).toMatch(/^p\.psproject: \w/);
      else expect(outcome).toEqual(content);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  ["another zip", { "a.txt": strToU8("a") }, "not a Pointsight project"],
  ["no arrays", { [MANIFEST_NAME]: members[MANIFEST_NAME] }, "it has no arrays.bin"],
  [
    "arrays that inflate to more than is listed",
    { ...members, [ARRAYS_NAME]: new Uint8Array(1e6) },
    "has 1,000,000 bytes",
  ],
  ["text for a manifest", { ...members, [MANIFEST_NAME]: strToU8("{") }, "not JSON"],
])("%s is refused", async (_, zipped, cause) => {
  await expect(open(zipSync(zipped))).rejects.toThrow(cause);
});

test.each([
  [[{ ...entry, cloud: { ...cloud, count: 3 } }], "workspace.clouds.0.cloud: its arrays do not fit"],
  [[{ ...entry, cloud: { ...cloud, positions: cloud.positions.with(0, Number.NaN) } }], "not finite"],
  [[{ ...entry, color: "url(x)" }], "workspace.clouds.0.color"],
  [[entry, entry], "an id occurs twice"],
  [null, "workspace.clouds: expected array"],
])("content that the interface could not show is refused (%#)", async (clouds, cause) => {
  await expect(open(await save({ workspace: { clouds } }))).rejects.toThrow(cause);
});

test("a project that could not be opened again is not written", () => {
  const arrays = Array(4).fill({ byteLength: 1e9 });
  expect(() => checkProjectSize({ manifest: "", arrays })).toThrow("the limit is 4 GB");
  expect(() => checkProjectSize({ manifest: "", arrays: arrays.slice(1) })).not.toThrow();
});
