import { Matrix, pseudoInverse } from "ml-matrix";
import { AXES, type Axis, add, cross, scale, type Vec3 } from "../../../cloud/cloud.ts";
import type { Pose } from "../../../cloud/pose.ts";
import { movePositions } from "../../../cloud/pose.ts";
import { compose, IDENTITY, rotation, translation } from "../../../cloud/rigid.ts";
import { type Arrays, runProgram } from "../../../neural/device.ts";
import { rowsOf, stackTensors, type Tensors } from "../../../neural/tensors.ts";
import { freeUnknowns, splitMotion } from "../../motion-equations.ts";
import { unitVector } from "../../rigid-fit.ts";
import type { Aligner } from "../aligner.ts";
import { pickKeypoints } from "../sampling.ts";
import { linearise, pointNetFeatures } from "./features.ts";
import type { PointNetLkConfig } from "./network.ts";

const SETTLED_TWIST = 1e-5;
/** Features that differ by under this share of their length are the same, and no other start can do better. */
const EXACT_RESIDUAL = 1e-3;
/** A later start wins only with this share of the best residual so far, as symmetric shapes give near ties. */
const CLEARLY_BETTER = 0.8;
const RESTART_RADIANS = Math.PI / 4;

/** The poses from one start, and how far the last one's features are from the target's, as a share of their length. */
interface Descent {
  readonly steps: readonly Pose[];
  readonly residual: number;
}

/** The inverse compositional Lucas-Kanade iteration: ξ = J⁺(φ(G·S) − φ(T)) and G ← exp(ξ)·G, with J taken once on T. */
export const alignByPointNetLk: Aligner<PointNetLkConfig> = async ({ config, tensors }, problem) => {
  const [source, target] = [problem.source, problem.target].map((cloud) =>
    cloud.length > 3 * config.points ? pickKeypoints(cloud, config.points).points : cloud,
  );
  const run = (
    key: string,
    program: (weights: Arrays, inputs: Arrays) => Arrays,
    points: Float32Array,
  ): Promise<Tensors> =>
    runProgram(["pointnetlk", key, config], program, tensors, stackTensors([{ points: rowsOf(points, 3) }]));
  const template = await run("template", (weights, { points }) => linearise(config, weights, points), target);
  const wanted = template.features.values;
  const unknowns = freeUnknowns(problem.up);
  const solver = pseudoInverse(
    Matrix.from1DArray(wanted.length, 6, template.jacobian.values).subMatrixColumn(unknowns),
  );

  const descend = async (start: Pose): Promise<Descent> => {
    const steps: Pose[] = [];
    for (let pose = start; ; ) {
      const { features } = await run(
        "features",
        (weights, { points }) => ({ features: pointNetFeatures(config, weights, points) }),
        movePositions(source, pose),
      );
      const residuals = Array.from(features.values, (value, channel) => value - wanted[channel]);
      const twist = solver.mmul(Matrix.columnVector(residuals)).getColumn(0);
      pose = compose(exponential(...splitMotion(twist, unknowns)), pose);
      steps.push(pose);
      if (Math.hypot(...twist) < SETTLED_TWIST || steps.length === config.rounds) {
        return { steps, residual: Math.hypot(...residuals) / Math.hypot(...wanted) };
      }
    }
  };

  let best = await descend(IDENTITY);
  for (const start of config.restarts ? restartsAbout(problem.up ? [problem.up] : AXES) : []) {
    if (best.residual < EXACT_RESIDUAL) break;
    const other = await descend(start);
    if (other.residual < CLEARLY_BETTER * best.residual) best = other;
  }
  return { steps: best.steps, points: Math.max(source.length, target.length) / 3 };
};

function restartsAbout(axes: readonly Axis[]): Pose[] {
  return axes.flatMap((axis) => [1, -1].map((sign) => rotation(scale(unitVector(axis), sign * RESTART_RADIANS))));
}

/** The screw motion of a twist: t = v + (1 − cos θ)/θ² · ω × v + (θ − sin θ)/θ³ · ω × (ω × v). */
function exponential(turn: Vec3, velocity: Vec3): Pose {
  const angle = Math.max(1e-4, Math.hypot(...turn));
  const once = cross(turn, velocity);
  const curve = add(
    scale(once, (1 - Math.cos(angle)) / angle ** 2),
    scale(cross(turn, once), (angle - Math.sin(angle)) / angle ** 3),
  );
  return compose(translation(add(velocity, curve)), rotation(turn));
}
