import { gatherRows, groupByKey, membersOf } from "../../arrays.ts";
import { boundsOf, distance, type Vec3, vectorAt } from "../../cloud/cloud.ts";
import { buildTree } from "../../spatial/tree.ts";
import { buildVoxelGrid } from "../../spatial/voxel-grid.ts";
import { calibrate } from "./candidates.ts";
import { peakRadius } from "./gradient-search.ts";
import type { Features, PrismModel } from "./model.ts";
import { Electorate, sumVotes } from "./votes.ts";

/** A class's score at any places about the scene's origin. It is negative where the votes against prevail. */
export function samplePrismField(
  model: PrismModel,
  features: Features,
  classIndex: number,
  places: Float32Array,
): Float32Array {
  const tree = buildTree(features.positions);
  const inTreeOrder = {
    positions: tree.points,
    frames: gatherRows(features.frames, 9, tree.order),
    words: gatherRows(features.words, 1, tree.order),
    masses: gatherRows(features.masses, 1, tree.order),
    scale: features.scale,
  };
  const electorate = new Electorate(model, inTreeOrder, tree);
  // The places in one cell share a gathering of votes.
  const { cellOfPoint, count } = buildVoxelGrid(places, peakRadius(electorate, classIndex), [0, 0, 0]);
  const placesOfCell = groupByKey(cellOfPoint, count);
  const scores = new Float32Array(cellOfPoint.length);
  for (let cell = 0; cell < count; cell++) {
    const own = membersOf(placesOfCell, cell);
    const { min, max } = boundsOf(gatherRows(places, 3, own));
    const middle: Vec3 = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2];
    const votes = electorate.votesNear(classIndex, middle, distance(min, max) / 2);
    for (const place of own)
      scores[place] = calibrate(
        features.zeroScore ?? model.settings.zeroScore,
        sumVotes(votes, vectorAt(places, place)),
      );
  }
  return scores;
}
