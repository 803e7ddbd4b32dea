import { gatherRows, quantile, spreadIndices } from "../../arrays.ts";
import { boundsOf, distance } from "../../cloud/cloud.ts";
import { slotsWithin } from "../../spatial/tree.ts";
import { largestSize } from "../object.ts";
import type { ClearedScene } from "../scene.ts";
import type { ViewCodebook } from "../types.ts";
import { LEAST_ONE_SIDEDNESS, oneSidedness } from "./visibility.ts";

/** A scene whose box is this many times as long as the largest class holds more than one object. */
const CROWDED_IN_SIZES = 2;
/** A lone object must be this much more one-sided than any training cloud, which otherwise shows it better. */
const LONE_MARGIN = 0.1;
const SAMPLED_PLACES = 25;
const PLACE_RADIUS_IN_SIZES = 0.2;

/** Whether a scene has no ground, and room for one object only. */
export function isLone({ tree, ground }: ClearedScene, views: ViewCodebook): boolean {
  const { min, max } = boundsOf(tree.points);
  return ground.length === 0 && distance(min, max) < CROWDED_IN_SIZES * largestSize(views);
}

/**
 * Whether a scene shows things from one side only, as one scan does, so that views of the training clouds suit it
 * better than the whole clouds. It is told from a few places, and needs no viewpoint.
 */
export function isSeenFromOneSide(scene: ClearedScene, views: ViewCodebook): boolean {
  const { tree } = scene;
  const sizes = views.classes.map(({ size }) => size);
  if (isLone(scene, views)) {
    const least = Math.max(LEAST_ONE_SIDEDNESS, views.oneSidedness + LONE_MARGIN);
    return least < 1 && oneSidedness(tree.points) > least;
  }
  const shares = Array.from(spreadIndices(tree.count, SAMPLED_PLACES), (slot) => {
    const [x, y, z] = tree.points.subarray(3 * slot, 3 * slot + 3);
    const near = slotsWithin(tree, [x, y, z], PLACE_RADIUS_IN_SIZES * quantile(sizes, 0.5));
    return oneSidedness(gatherRows(tree.points, 3, near));
  });
  return quantile(shares, 0.5) > LEAST_ONE_SIDEDNESS;
}
