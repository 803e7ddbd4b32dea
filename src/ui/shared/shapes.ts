import { add, cross, normalized, scale, subtract, type Vec3 } from "../../core/cloud/cloud.ts";
import type { OverlayLayer } from "../../viewer/content.ts";

export type Segment = readonly [from: Vec3, to: Vec3];

const CIRCLE_SEGMENTS = 72;
/** Of an arrow's head, as shares of its length. */
const HEAD = { length: 0.18, width: 0.07 };

/** About the first point, so that float32 keeps the digits of surveyed coordinates. */
export function placed(points: readonly Vec3[]): Pick<OverlayLayer, "positions" | "origin"> {
  const [origin] = points;
  return { origin, positions: Float32Array.from(points.flatMap((point) => subtract(point, origin))) };
}

/** Two unit vectors at right angles to each other and to a unit vector. */
function across(direction: Vec3): [Vec3, Vec3] {
  const side = cross(direction, Math.abs(direction[2]) < 0.9 ? [0, 0, 1] : [1, 0, 0]);
  const first = normalized(side);
  return [first, cross(direction, first)];
}

/** Three great circles, one of them around `pole`. */
export function sphereOutline(center: Vec3, radius: number, pole: Vec3): Segment[] {
  const axes = [pole, ...across(pole)];
  return axes.flatMap((first, index) => {
    const second = axes[(index + 1) % 3];
    const at = (step: number): Vec3 => {
      const angle = (2 * Math.PI * step) / CIRCLE_SEGMENTS;
      return add(center, add(scale(first, radius * Math.cos(angle)), scale(second, radius * Math.sin(angle))));
    };
    return Array.from({ length: CIRCLE_SEGMENTS }, (_, step): Segment => [at(step), at(step + 1)]);
  });
}

/** It has four barbs, so that its head shows from every side. */
export function arrow(foot: Vec3, direction: Vec3, length: number): Segment[] {
  const tip = add(foot, scale(direction, length));
  const neck = add(tip, scale(direction, -HEAD.length * length));
  const barbs = across(direction).flatMap((side) =>
    [-1, 1].map((sign): Segment => [tip, add(neck, scale(side, sign * HEAD.width * length))]),
  );
  return [[foot, tip], ...barbs];
}

export function thinLines(id: string, segments: readonly Segment[], paint: string): OverlayLayer {
  return { id, shape: "lines", paint, ...placed(segments.flat()) };
}

/** With a rim, so that they show on any cloud. */
export function boldLines(id: string, segments: readonly Segment[], paint: string, rim: string): OverlayLayer[] {
  const strokes = { shape: "strokes", ...placed(segments.flat()) } as const;
  return [
    { ...strokes, id: `${id} rim`, pixels: 4.5, paint: rim },
    { ...strokes, id, pixels: 2, paint },
  ];
}
