import type { Bounds, Cloud } from "./cloud.ts";
import type { Pose } from "./pose.ts";

/** In file coordinates. Points on its faces are inside. */
export interface Box extends Bounds {
  readonly kind: "box";
}

export type Corner = readonly [x: number, y: number];

/** What a camera sees inside a polygon, at any depth in front of it. */
export interface Lasso {
  readonly kind: "lasso";
  /** From file coordinates to the camera's clip space. */
  readonly clipFromWorld: Pose;
  /** From −1 to 1 across the view, y upwards. Where the outline crosses itself, inside and outside alternate. */
  readonly corners: readonly Corner[];
}

export type Region = Box | Lasso;

/** Edges are listed by the horizontal bands that they reach into, so a point meets only a few of a long outline's. */
const BANDS = 256;

/** Tells whether the cloud's point with an index lies in the region. */
export function insideTest(cloud: Cloud, region: Region): (index: number) => boolean {
  return region.kind === "box" ? boxTest(cloud, region) : lassoTest(cloud, region);
}

function boxTest({ exactPositions, positions, origin }: Cloud, { min, max }: Box): (index: number) => boolean {
  const values = exactPositions ?? positions;
  const [offsetX, offsetY, offsetZ] = exactPositions ? [0, 0, 0] : origin;
  // A point that its file gives as 0.1 is the float32 nearest to that, and lies on a face typed as 0.1.
  const isFloat32 = !exactPositions && origin.every((value) => value === 0);
  const [[minX, minY, minZ], [maxX, maxY, maxZ]] = [min, max].map((corner) =>
    corner.map((value) => (isFloat32 ? Math.fround(value) : value)),
  );
  return (index) => {
    const x = values[3 * index] + offsetX;
    const y = values[3 * index + 1] + offsetY;
    const z = values[3 * index + 2] + offsetZ;
    return x >= minX && x <= maxX && y >= minY && y <= maxY && z >= minZ && z <= maxZ;
  };
}

function lassoTest({ positions, origin }: Cloud, { clipFromWorld, corners }: Lasso): (index: number) => boolean {
  const [clipX, clipY, , clipW] = clipFromWorld.map(([x, y, z, shift]) => [
    x,
    y,
    z,
    shift + x * origin[0] + y * origin[1] + z * origin[2],
  ]);
  const apply = (row: number[], at: number): number =>
    row[0] * positions[at] + row[1] * positions[at + 1] + row[2] * positions[at + 2] + row[3];
  const encloses = polygonTest(corners);
  return (index) => {
    const depth = apply(clipW, 3 * index);
    return depth > 0 && encloses(apply(clipX, 3 * index) / depth, apply(clipY, 3 * index) / depth);
  };
}

/** Counts the edges that cross the line going right from a point. */
function polygonTest(corners: readonly Corner[]): (x: number, y: number) => boolean {
  const bottom = corners.reduce((least, [, y]) => Math.min(least, y), Infinity);
  const top = corners.reduce((most, [, y]) => Math.max(most, y), -Infinity);
  const bandOf = (y: number): number => Math.floor(((BANDS - 1) * (y - bottom)) / (top - bottom));
  /** Four numbers an edge: its lower y, its upper y, the x of its lower end, and dx/dy. */
  const bands = Array.from({ length: BANDS }, (): number[] => []);
  for (const [index, corner] of corners.entries()) {
    const next = corners[(index + 1) % corners.length];
    const [[lowX, lowY], [highX, highY]] = corner[1] < next[1] ? [corner, next] : [next, corner];
    if (lowY === highY) continue;
    for (let band = bandOf(lowY); band <= bandOf(highY); band++) {
      bands[band].push(lowY, highY, lowX, (highX - lowX) / (highY - lowY));
    }
  }
  return (x, y) => {
    if (!(y >= bottom && y < top)) return false;
    const edges = bands[bandOf(y)];
    let isInside = false;
    for (let at = 0; at < edges.length; at += 4) {
      if (y >= edges[at] && y < edges[at + 1] && x < edges[at + 2] + (y - edges[at]) * edges[at + 3])
        isInside = !isInside;
    }
    return isInside;
  };
}
