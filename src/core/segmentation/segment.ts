import { quantile, spreadIndices } from "../arrays.ts";
import { type Axis, type Cloud, cross, dot, scale, subtract, type Vec3 } from "../cloud/cloud.ts";
import type { Context } from "../context.ts";
import { createRandom } from "../random.ts";
import { Neighbourhoods } from "../spatial/neighbourhoods.ts";
import { radiusForNeighbours } from "../spatial/spacing.ts";
import { buildTree } from "../spatial/tree.ts";

export const BACKGROUND = -1;
/** Too small to be an object. */
export const LEFT_OVER = -2;

export interface SegmentationOptions {
  readonly up?: Axis;
  readonly backgroundDistance?: number;
  readonly gap?: number;
  readonly leastPoints?: number;
  /** Only split. */
  readonly keepBackground?: boolean;
}

export interface Segmentation {
  /** For every point of the cloud: its segment, from 0 and largest first, or `BACKGROUND` or `LEFT_OVER`. */
  readonly segmentOfPoint: Int32Array;
  readonly count: number;
  /** The unit normal of the ground or table, towards the side where the objects stand. Null when none was found. */
  readonly up: Vec3 | null;
  readonly settings: { readonly backgroundDistance: number; readonly gap: number; readonly leastPoints: number };
}

/** Removes the planes that bound a scene, and splits the rest at its gaps. */
export async function segmentScene(
  cloud: Cloud,
  options: SegmentationOptions,
  context: Context,
): Promise<Segmentation> {
  context.progress("Finding objects", 0);
  const tree = buildTree(cloud.positions);
  const spacing = radiusForNeighbours(tree, 4) ?? 1;
  const { backgroundDistance = 0.7 * spacing, gap = 4 * spacing, leastPoints = 40 } = options;
  const at = (slot: number): Vec3 => [tree.points[3 * slot], tree.points[3 * slot + 1], tree.points[3 * slot + 2]];
  const segmentOfSlot = new Int32Array(cloud.count);
  const sample = Array.from(spreadIndices(cloud.count, 2000), at);
  const random = createRandom(0);
  let rest = sample;
  let up: Vec3 | null = null;
  while (!options.keepBackground && rest.length > 3) {
    let best = { normal: [0, 0, 0] as Vec3, point: rest[0], count: 0 };
    for (let trial = 0; trial < 500; trial++) {
      const [point, b, c] = [0, 1, 2].map(() => rest[Math.floor(random() * rest.length)]);
      const across = cross(subtract(b, point), subtract(c, point));
      const normal = scale(across, 1 / Math.hypot(...across));
      const offset = dot(normal, point);
      const count = rest.filter((other) => Math.abs(dot(normal, other) - offset) < backgroundDistance / 2).length;
      if (count > best.count) best = { normal, point, count };
    }
    if (best.count < 0.03 * sample.length) break;
    const height = (point: Vec3): number => dot(best.normal, subtract(point, best.point));
    const heights = sample.map(height);
    up ??= scale(best.normal, Math.sign(quantile(heights, 0.1) + quantile(heights, 0.9)) || 1);
    rest = rest.filter((point) => Math.abs(height(point)) > backgroundDistance);
    for (let slot = 0; slot < cloud.count; slot++) {
      if (Math.abs(height(at(slot))) <= backgroundDistance) segmentOfSlot[slot] = BACKGROUND;
    }
  }
  const slots = Array.from(segmentOfSlot.keys()).filter((slot) => segmentOfSlot[slot] === 0);
  const objects = buildTree(Float32Array.from(slots.flatMap(at)));
  const parents = Array.from(slots.keys());
  const rootOf = (item: number): number => {
    while (parents[item] !== item) item = parents[item] = parents[parents[item]];
    return item;
  };
  if (objects.count > 0) {
    const near = new Neighbourhoods({ tree: objects, radius: gap }, 0, objects.count);
    const slotOfTile = new Uint32Array(near.indices.buffer, near.addresses.slots, objects.count);
    for (let slot = 0; slot < objects.count; slot++) {
      for (let index = near.find(slot) - 1; index >= 0; index--)
        parents[rootOf(slotOfTile[near.indices[index]])] = rootOf(slot);
    }
  }
  const sizes = new Uint32Array(objects.count);
  for (const slot of parents.keys()) sizes[rootOf(slot)]++;
  const roots = Array.from(sizes.keys())
    .filter((root) => sizes[root] >= leastPoints)
    .sort((a, b) => sizes[b] - sizes[a]);
  const segmentOfPoint = new Int32Array(cloud.count).fill(BACKGROUND);
  const segmentOfRoot = new Map(roots.map((root, segment) => [root, segment]));
  for (const slot of parents.keys())
    segmentOfPoint[tree.order[slots[objects.order[slot]]]] = segmentOfRoot.get(rootOf(slot)) ?? LEFT_OVER;
  return { segmentOfPoint, count: roots.length, up, settings: { backgroundDistance, gap, leastPoints } };
}
