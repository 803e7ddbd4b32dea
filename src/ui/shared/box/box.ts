import { AXES, add, type Bounds, distance, scale, type Vec3 } from "../../../core/cloud/cloud.ts";
import { formatCoordinate } from "../format.ts";
import type { Segment } from "../shapes.ts";

export const SIDES = ["min", "max"] as const;

export type Side = (typeof SIDES)[number];

/** A box that the user can change. */
export interface BoxProps {
  readonly box: Bounds;
  readonly onChange: (box: Bounds) => void;
}

export function withFace(box: Bounds, side: Side, axis: number, value: number): Bounds {
  return { ...box, [side]: box[side].with(axis, value) };
}

/** Pushed outwards to numbers that are short enough to read. */
export function withShortNumbers(bounds: Bounds): Bounds {
  const size = distance(bounds.min, bounds.max);
  const [min, max] = [-1, 1].map((outwards, side): Vec3 => {
    const [x, y, z] = bounds[SIDES[side]].map((value) =>
      Number(formatCoordinate(value + (outwards * size) / 1000, size)),
    );
    return size > 0 ? [x, y, z] : bounds.min;
  });
  return { min, max };
}

/** What a typed box lacks. */
export function faultOf({ min, max }: Bounds): string | undefined {
  const faulty = AXES.find((_, axis) => !(min[axis] <= max[axis]));
  return faulty && `${faulty.toUpperCase()} needs two numbers, the lesser first.`;
}

export function middleOf({ min, max }: Bounds): Vec3 {
  return scale(add(min, max), 0.5);
}

/** Bit 0, 1 and 2 of a corner's index tell whether it has the greater x, y and z. */
export function cornersOf({ min, max }: Bounds): Vec3[] {
  return Array.from({ length: 8 }, (_, at) => [
    (at & 1 ? max : min)[0],
    (at & 2 ? max : min)[1],
    (at & 4 ? max : min)[2],
  ]);
}

/** Between corners that are listed as `cornersOf` does. */
export function edgesBetween(corners: readonly Vec3[]): Segment[] {
  return corners.flatMap((corner, at) =>
    [1, 2, 4].flatMap((bit): Segment[] => (at & bit ? [] : [[corner, corners[at | bit]]])),
  );
}
