import { scatterRows } from "../arrays.ts";
import { scale } from "../cloud/cloud.ts";
import type { Pose } from "../cloud/pose.ts";
import { compose, translation } from "../cloud/rigid.ts";
import { type Context, defineStep, stage } from "../context.ts";
import { buildTreeWithoutHeaps } from "../spatial/heaps.ts";
import { NearestSearch } from "../spatial/nearest.ts";
import { buildTree, type PointTree } from "../spatial/tree.ts";
import type { CloudPair } from "./types.ts";

/** Each range copies the tree to scratch memory, so a large cloud is cut into few. */
const MOST_RANGES = 16;
const LEAST_RANGE = 50_000;

const distancesStep = defineStep(
  "nearest-distances",
  ({ tree, queries, pose }: { tree: PointTree; queries: Float32Array; pose: Pose }, start, end): Float32Array => {
    const search = new NearestSearch(tree, queries.subarray(3 * start, 3 * end));
    search.find(pose, Infinity);
    return search.squaredDistances.map(Math.sqrt);
  },
);

/** From each point of the moved source to the nearest point of the target. */
export async function measureDistances(
  { source, target, targetFromSource }: CloudPair & { readonly targetFromSource: Pose },
  context: Context,
): Promise<Float32Array> {
  const measuring = stage(context, "Measuring distances", 0, 1);
  const { tree } = buildTreeWithoutHeaps(target.positions);
  // In a tree's order, each query follows one that is near it.
  const { points: queries, order } = buildTree(source.positions);
  const pose = compose(translation(scale(target.origin, -1)), targetFromSource, translation(source.origin));
  const size = Math.max(LEAST_RANGE, Math.ceil(source.count / MOST_RANGES));
  return scatterRows(
    await measuring.map(distancesStep, { tree, queries, pose }, { count: source.count, size }),
    1,
    order,
  );
}
