import { type Cloud, type FieldValues, findField } from "../../core/cloud/cloud.ts";
import { fullIntensity } from "../../core/cloud/colour-depth.ts";
import { NORMAL_FIELDS } from "../../core/cloud/pose.ts";
import { packColor } from "../../viewer/content.ts";

/** Gives a number for the point with an index. */
export type Reader = (index: number) => number;

/** The values of the first set of names that the cloud has all of. */
function findTriple(cloud: Cloud, ...spellings: (readonly string[])[]): FieldValues[] | undefined {
  return spellings
    .map((names) => names.flatMap((name) => findField(cloud, name) ?? []).map(({ values }) => values))
    .find((found) => found.length === 3);
}

export function packedColorValues(cloud: Cloud): Uint32Array | undefined {
  const values = (findField(cloud, "rgb") ?? findField(cloud, "rgba"))?.values;
  return values instanceof Uint32Array ? values : undefined;
}

/** The file's own colours as the viewer takes them, from a packed field or from three. */
export function rgbReader(cloud: Cloud): Reader | undefined {
  const packed = packedColorValues(cloud);
  if (packed) return (i) => packColor((packed[i] >> 16) & 255, (packed[i] >> 8) & 255, packed[i] & 255);
  const channels = findTriple(cloud, ["red", "green", "blue"], ["r", "g", "b"]);
  if (!channels) return undefined;
  let scale: number | undefined;
  const byte = (channel: number, index: number): number => {
    scale ??= 255 / fullIntensity(channels);
    return Math.min(255, Math.max(0, Math.round(scale * Number(channels[channel][index]))));
  };
  return (index) => packColor(byte(0, index), byte(1, index), byte(2, index));
}

/** The file's own normals where it has them, else the estimated ones. */
export function normalReader(
  cloud: Cloud,
  estimated?: Float32Array,
): ((index: number, axis: number) => number) | undefined {
  const own = findTriple(cloud, NORMAL_FIELDS, ["nx", "ny", "nz"]);
  if (own) return (index, axis) => Number(own[axis][index]);
  return estimated && ((index, axis) => estimated[3 * index + axis]);
}
