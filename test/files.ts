// What the tests of every reader and writer share.
import fc from "fast-check";
import { expect } from "vitest";
import { createCloud, fileCoordinates } from "../src/core/cloud/cloud.ts";
import { InputError } from "../src/core/errors.ts";
import { readCloud } from "../src/core/formats/formats.ts";

const ARRAYS = [
  fc.int8Array,
  fc.uint8Array,
  fc.int16Array,
  fc.uint16Array,
  fc.int32Array,
  fc.uint32Array,
  fc.bigInt64Array,
  fc.bigUint64Array,
  fc.float32Array,
  fc.float64Array,
];

/** Small clouds, near zero or far from it, with fields of every type and several widths. */
export const anyCloud = (name) =>
  fc.integer({ min: 1, max: 12 }).chain((count) => {
    const exactly = (length) => ({ minLength: length, maxLength: length });
    const field = fc
      .tuple(fc.constantFrom(...ARRAYS), fc.integer({ min: 1, max: 3 }))
      .chain(([array, width]) => array(exactly(count * width)).map((values) => ({ width, values })));
    const coordinates = fc
      .tuple(fc.constantFrom(Float32Array, Float64Array), fc.constantFrom(0, 5e6), fc.int32Array(exactly(3 * count)))
      .map(([Precision, offset, steps]) => Precision.from(steps, (step) => offset + step / 1e7));
    return fc
      .tuple(coordinates, fc.array(field, { maxLength: 4 }))
      .map(([values, fields]) =>
        createCloud(name, values, { fields: fields.map((field, index) => ({ name: `field${index}`, ...field })) }),
      );
  });

export const readParts = (name, ...parts) => readCloud(name, new Blob(parts));
export const readVertices = (name, ...parts) => readCloud(name, new Blob(parts), undefined, { mesh: "vertices" });
export const coordinatesOf = (cloud) => [...fileCoordinates(cloud)];
export const valuesByName = ({ fields }) => Object.fromEntries(fields.map(({ name, values }) => [name, [...values]]));

/** The bytes of some numbers as a `DataView` setter such as `Float32` writes them. */
export function packed(type, values, isBigEndian = false) {
  const size = Number(/\d+/.exec(type)[0]) / 8;
  const view = new DataView(new ArrayBuffer(size * values.length));
  for (const [index, value] of values.entries()) {
    view[`set${type}`](size * index, type.startsWith("Big") ? BigInt(value) : value, !isBigEndian);
  }
  return view;
}

export async function expectRefusal(name, parts, cause) {
  const error = await readParts(name, ...parts).catch((error) => error);
  expect(error).toMatchObject({ name: "InputError", message: expect.stringMatching(cause) });
  expect(error.message.startsWith(`${name}: `)).toBe(true);
}

/** Every start of the file that lacks more than its last `spare` bytes is refused. */
export async function expectCutsRefused(name, file, spare = 0) {
  for (let length = 0; length < file.size - spare; length++) {
    await expect(readVertices(name, file.slice(0, length)), `${length} bytes`).rejects.toThrow(InputError);
  }
}

/** Changed, removed and added bytes give an input error, or a finite cloud that passes `check`. */
export async function expectDamageSurvived(name, file, check = () => true) {
  const bytes = [...new Uint8Array(await file.arrayBuffer())];
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('0919-.,e" \n#')));
  await fc.assert(
    fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(2), fc.array(byte, { maxLength: 3 }), (at, removed, added) =>
      readVertices(name, Uint8Array.from(bytes.toSpliced(at, removed, ...added))).then(
        (cloud) => cloud.count > 0 && cloud.positions.every(Number.isFinite) && check(cloud),
        (error) => {
          if (!(error instanceof InputError) || /memory/.test(error.message)) throw error;
        },
      ),
    ),
    { seed: 1, numRuns: 300 },
  );
}
