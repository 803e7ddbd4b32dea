import { movePositions } from "../cloud/pose.ts";
import { compose } from "../cloud/rigid.ts";
import type { Model } from "./network/design.ts";
import { ascend, classifierInput, scoreRows } from "./network/tuned.ts";
import { meanOfRows, split } from "./network/units.ts";
import { SYMMETRIES, squaredGridAround, turnedGridAround } from "./voxels/frame.ts";
import { solidOf } from "./voxels/solid.ts";

export interface Description {
  /** Of each class, and last of none, before calibration. */
  readonly scores: Float32Array;
  /** The dense layer's units. */
  readonly features: Float32Array;
}

/** The classifier's mean answer over the eight ways to lay a whole, upright shape square on the grid. */
export async function describeShape(model: Model, upright: Float32Array): Promise<Description> {
  const squared = squaredGridAround(upright);
  const solids = SYMMETRIES.map((turn) =>
    solidOf(movePositions(upright, turnedGridAround(upright, compose(turn, squared)))),
  );
  const ascent = await ascend(model, "classifier", classifierInput(solids));
  return {
    scores: meanOfRows(scoreRows(ascent)),
    features: meanOfRows(split(ascent.scores.patches.values, solids.length)),
  };
}
