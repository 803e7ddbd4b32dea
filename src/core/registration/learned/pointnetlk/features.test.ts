import { expect, test } from "vitest";
import { movePositions } from "../../../cloud/pose.ts";
import { rotation, translation } from "../../../cloud/rigid.ts";
import { runProgram } from "../../../neural/device.ts";
import { rowsOf, stackTensors, untrainedTensors } from "../../../neural/tensors.ts";
import { createRandom, gaussian } from "../../../random.ts";
import { linearise, pointNetFeatures } from "./features.ts";
import { designPointNetLk, POINTNETLK } from "./network.ts";

test("the analytic Jacobian is the finite difference", async () => {
  const config = designPointNetLk(16);
  const random = createRandom(0);
  const weights = untrainedTensors(POINTNETLK.layout(config), random);
  const cloud = Float32Array.from({ length: 60 }, () => gaussian(random));
  const step = 1e-3;
  const along = (axis) => [0, 1, 2].map((each) => (each === axis ? -step : 0));
  const moves = [rotation, translation].flatMap((move) =>
    [0, 1, 2].map((axis) => movePositions(cloud, move(along(axis)))),
  );
  const program = (arrays, { points }) => ({
    plain: pointNetFeatures(config, arrays, points.ref),
    ...linearise(config, arrays, points),
  });
  const batch = stackTensors([cloud, ...moves].map((points) => ({ points: rowsOf(points, 3) })));
  const { plain, features, jacobian } = await runProgram(["Jacobian"], program, weights, batch);

  const channels = plain.shape[1];
  const gaps = [];
  for (let channel = 0; channel < channels; channel++) {
    expect(features.values[channel]).toBeCloseTo(plain.values[channel], 4);
    for (let unknown = 0; unknown < 6; unknown++) {
      const difference = (plain.values[channels * (unknown + 1) + channel] - plain.values[channel]) / step;
      gaps.push(Math.abs(difference - jacobian.values[6 * channel + unknown]));
    }
  }
  // A step may cross a rectifier's corner, or change the winner.
  expect(gaps.filter((gap) => gap > 0.01).length).toBeLessThan(0.03 * gaps.length);
  expect(Math.max(...jacobian.values)).toBeGreaterThan(1);
});
