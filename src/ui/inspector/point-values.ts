import { type Cloud, type FieldValues, pointAt } from "../../core/cloud/cloud.ts";
import { formatFloat32 } from "../../core/formats/decimal.ts";
import { packedColorValues } from "../viewport/point-readers.ts";

/** Characters of a surveyed coordinate such as -5819822.625, which a float32 may hold exactly by chance. */
const LONGEST_TYPED = 12;

/** A point's coordinates and every field of it, as its file has them. */
export function pointValues(cloud: Cloud, index: number): [name: string, text: string][] {
  const coordinates = pointAt(cloud, index).map((value, axis): [string, string] => ["xyz"[axis], formatExactly(value)]);
  const fields = cloud.fields.map(({ name, width, values }): [string, string] => {
    const own = values.subarray(index * width, (index + 1) * width);
    return [name, values === packedColorValues(cloud) ? formatColor(name, Number(own[0])) : formatValues(own)];
  });
  return [...coordinates, ...fields];
}

/** Hides the digits that widening a float32 has added, and none of a double's own. */
export function formatExactly(value: number): string {
  return Math.fround(value) === value && String(value).length > LONGEST_TYPED ? formatFloat32(value) : String(value);
}

function formatColor(name: string, packed: number): string {
  const shifts = name.toLowerCase() === "rgba" ? [16, 8, 0, 24] : [16, 8, 0];
  return shifts.map((shift) => (packed >>> shift) & 255).join(", ");
}

function formatValues(values: FieldValues): string {
  return values instanceof Float32Array ? Array.from(values, formatFloat32).join(", ") : values.join(", ");
}
