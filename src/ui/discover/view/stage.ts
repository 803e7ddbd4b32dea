import { gatherRows, quantile, spreadIndices } from "../../../core/arrays.ts";
import { add, boundsOf, cross, dot, normalized, scale, type Vec3 } from "../../../core/cloud/cloud.ts";
import { UP_DIRECTIONS, type UpDirection } from "../../../viewer/up-direction.ts";
import type { Foot, Size } from "./flow.ts";

/** The plane in which clouds are laid out. */
export interface Stage {
  readonly right: Vec3;
  readonly top: Vec3;
  readonly front: Vec3;
}

/** A cloud's box on the stage, with a margin. */
export interface Standing extends Size {
  /** The middle of its bottom edge, about the cloud's origin. */
  readonly foot: Vec3;
}

/** As shares of a cloud's size. Scenes need room for their captions, and have strays that their boxes leave out. */
const FITS = { object: { margin: 0.12, strays: 0 }, scene: { margin: 0.25, strays: 0.005 } };

/** It faces the first view or, for scenes that are seen from above, lies on the ground. */
export function stageFor(direction: UpDirection, fromAbove = false): Stage {
  const { up, home } = UP_DIRECTIONS[direction];
  const right = normalized(cross(up, home));
  const front = fromAbove && up[2] !== 0 ? up : normalized(home);
  return { right, top: cross(front, right), front };
}

export function pointOnStage({ right, top }: Stage, { x, y }: Foot): Vec3 {
  return add(scale(right, x), scale(top, -y));
}

/** Points in the stage's axes: right, top, front. */
export function ontoStage(positions: Float32Array, { right, top, front }: Stage): Float32Array {
  const turned = new Float32Array(positions.length);
  for (const [axis, [x, y, z]] of [right, top, front].entries()) {
    for (let at = 0; at < positions.length; at += 3) {
      turned[at + axis] = x * positions[at] + y * positions[at + 1] + z * positions[at + 2];
    }
  }
  return turned;
}

/** From a sample of the points. */
export function measureOnStage(
  positions: Float32Array,
  stage: Stage,
  sample: number,
  kind: keyof typeof FITS,
): Standing {
  const { strays } = FITS[kind];
  const points = ontoStage(gatherRows(positions, 3, spreadIndices(positions.length / 3, sample)), stage);
  const corner = (fraction: number): number[] =>
    [0, 1, 2].map((axis) =>
      quantile(
        points.filter((_, at) => at % 3 === axis),
        fraction,
      ),
    );
  const { min, max } = strays > 0 ? { min: corner(strays), max: corner(1 - strays) } : boundsOf(points);
  const [width, height] = [max[0] - min[0], max[1] - min[1]];
  const margin = FITS[kind].margin * Math.max(width, height) || 1;
  const onStage = [(min[0] + max[0]) / 2, min[1], (min[2] + max[2]) / 2];
  const [x, y, z] = [0, 1, 2].map((axis) => dot(onStage, [stage.right[axis], stage.top[axis], stage.front[axis]]));
  return { width: width + margin, height: height + margin, foot: [x, y, z] };
}
