import { Matrix, pseudoInverse } from "ml-matrix";
import { add, cross, scale, type Vec3 } from "../../../cloud/cloud.ts";
import type { Pose } from "../../../cloud/pose.ts";
import { compose, IDENTITY, rotation, translation } from "../../../cloud/rigid.ts";
import { type Arrays, runProgram } from "../../../neural/device.ts";
import { rowsOf, stackTensors, type Tensors } from "../../../neural/tensors.ts";
import { freeUnknowns } from "../../motion-equations.ts";
import type { Aligner } from "../aligner.ts";
import { movePoints, pickKeypoints } from "../sampling.ts";
import { linearise, pointNetFeatures } from "./features.ts";
import type { PointNetLkConfig } from "./network.ts";

const SETTLED_TWIST = 1e-5;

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
  const unknowns = freeUnknowns(problem.up);
  const jacobian = Matrix.from1DArray(template.features.values.length, 6, template.jacobian.values);
  const solver = pseudoInverse(jacobian.subMatrixColumn(unknowns));

  const steps: Pose[] = [];
  let pose = IDENTITY;
  while (steps.length < config.rounds) {
    const { features } = await run(
      "features",
      (weights, { points }) => ({ features: pointNetFeatures(config, weights, points) }),
      movePoints(source, pose),
    );
    const residuals = Array.from(features.values, (value, channel) => value - template.features.values[channel]);
    const twist = solver.mmul(Matrix.columnVector(residuals)).getColumn(0);
    const [turn, velocity] = [0, 3].map((first): Vec3 => {
      const component = (axis: number): number => twist[unknowns.indexOf(first + axis)] ?? 0;
      return [component(0), component(1), component(2)];
    });
    pose = compose(exponential(turn, velocity), pose);
    steps.push(pose);
    if (Math.hypot(...twist) < SETTLED_TWIST) break;
  }
  return { steps, points: Math.max(source.length, target.length) / 3 };
};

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
