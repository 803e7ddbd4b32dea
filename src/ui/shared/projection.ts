import type { Vec3 } from "../../core/cloud/cloud.ts";
import type { Corner } from "../../core/cloud/region.ts";
import type { Projection } from "../../viewer/camera-rig.ts";

/** CSS pixels from the view's top left. */
export type Place = readonly [x: number, y: number];

/** x and y in pixels, both times the third value, which is the depth in front of the camera. */
function project({ clipFromWorld, width, height }: Projection, [x, y, z]: Vec3, isPoint: 0 | 1): Vec3 {
  const [right, up, , depth] = clipFromWorld.map((row) => row[0] * x + row[1] * y + row[2] * z + row[3] * isPoint);
  return [((depth + right) * width) / 2, ((depth - up) * height) / 2, depth];
}

/** Undefined behind the camera. */
export function placeOf(view: Projection, point: Vec3): Place | undefined {
  const [x, y, depth] = project(view, point, 1);
  return depth > 0 ? [x / depth, y / depth] : undefined;
}

/**
 * How far to go from a point along a direction, to be drawn nearest to a place. Undefined when the direction points at
 * the camera, or the place lies beyond its vanishing point.
 */
export function distanceAlong(view: Projection, point: Vec3, direction: Vec3, [x, y]: Place): number | undefined {
  const [startX, startY, startDepth] = project(view, point, 1);
  const [stepX, stepY, stepDepth] = project(view, direction, 0);
  // With u along the line's image, solve (start + t·step)·u = (place·u)(startDepth + t·stepDepth) for t.
  const [alongX, alongY] = [stepX * startDepth - startX * stepDepth, stepY * startDepth - startY * stepDepth];
  const wanted = x * alongX + y * alongY;
  const distance =
    (wanted * startDepth - startX * alongX - startY * alongY) / (stepX * alongX + stepY * alongY - wanted * stepDepth);
  return Number.isFinite(distance) && startDepth + distance * stepDepth > 0 ? distance : undefined;
}

export function toCorner({ width, height }: Projection, [x, y]: Place): Corner {
  return [(2 * x) / width - 1, 1 - (2 * y) / height];
}

export function fromCorner({ width, height }: Projection, [x, y]: Corner): Place {
  return [((x + 1) * width) / 2, ((1 - y) * height) / 2];
}

/** Where a pointer is over an element that covers the view. */
export function pointerPlace({ clientX, clientY }: { clientX: number; clientY: number }, cover: Element): Place {
  const { left, top } = cover.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

export const ARROW_STEPS: Readonly<Record<string, Place | undefined>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
