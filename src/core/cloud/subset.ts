import { gatherRows } from "../arrays.ts";
import { type Cloud, createCloud } from "./cloud.ts";

/** The indices below `count` that pass a test, in rising order. */
export function indicesWhere(count: number, passes: (index: number) => boolean): Uint32Array {
  const indices = new Uint32Array(count);
  let found = 0;
  for (let index = 0; index < count; index++) if (passes(index)) indices[found++] = index;
  return indices.slice(0, found);
}

/** Some of a cloud's points, with all their digits and fields. */
export function keepPoints(cloud: Cloud, indices: Uint32Array): Cloud {
  const { exactPositions, ...rest } = cloud;
  const fields = cloud.fields.map((field) => ({ ...field, values: gatherRows(field.values, field.width, indices) }));
  if (!exactPositions) {
    return { ...rest, fields, count: indices.length, positions: gatherRows(cloud.positions, 3, indices) };
  }
  // An origin of its own gives a small part of a wide cloud back the digits that float32 had lost.
  return { ...rest, ...createCloud(cloud.name, gatherRows(exactPositions, 3, indices), { ...cloud, fields }) };
}
