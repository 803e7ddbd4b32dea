import { openAsBlob, readFileSync } from "node:fs";
import { safetensors } from "@jax-js/loaders";
import { describe, expect, test } from "vitest";
import { dataPath, hasPublicData } from "../../../../test/public-data.ts";
import { runJob } from "../../../jobs/jobs.ts";
import { centroidOf, createCloud, scale } from "../../cloud/cloud.ts";
import { movePositions } from "../../cloud/pose.ts";
import { compose, IDENTITY, poseDifference, translation } from "../../cloud/rigid.ts";
import { runProgram } from "../../neural/device.ts";
import { mapValues, stackTensors } from "../../neural/tensors.ts";
import { decodeWeights } from "../../neural/weights-file.ts";
import { alignByDcp } from "./dcp/align.ts";
import { attendToOther } from "./dcp/transformer.ts";
import { alignByPointNetLk } from "./pointnetlk/align.ts";

const pathOf = (name) => dataPath(`checkpoints/${name}.safetensors`);
const load = async (name) => decodeWeights(name, await openAsBlob(pathOf(name)));

function readExpected(name) {
  const { tensors } = safetensors.parse(new Uint8Array(readFileSync(pathOf(`${name}-expected`))));
  return mapValues(tensors, ({ shape, data }) => ({ shape, values: data }));
}

function item({ shape, values }, index) {
  const size = values.length / shape[0];
  return values.slice(size * index, size * (index + 1));
}

function poseOf(rotation, shift) {
  return [...[0, 1, 2].map((row) => [...rotation.subarray(3 * row, 3 * row + 3), shift[row]]), [0, 0, 0, 1]];
}

function largestGap(first, second) {
  return Math.max(...Array.from(first, (value, at) => Math.abs(value - second[at])));
}

describe.skipIf(!hasPublicData)("with the authors' weights", () => {
  test.each([0, 1, 2, 3])("DCP-v1 gives their pose for pair %i", async (pair) => {
    const {
      source,
      target,
      rotation,
      translation: shift,
    } = mapValues(readExpected("dcp-v1"), (all) => item(all, pair));
    const { steps } = await alignByDcp(await load("dcp-v1"), { source, target, given: IDENTITY });
    expect(largestGap(steps[0].flat(), poseOf(rotation, shift).flat())).toBeLessThan(1e-3);
  });

  test("the Transformer gives their residuals", async () => {
    const tensors = readExpected("dcp-transformer");
    const features = stackTensors([{ source: tensors.source_features, target: tensors.target_features }]);
    const program = (weights, { source, target }) => {
      const attend = (own, other) =>
        attendToOther(weights, { heads: 4, attendedPoints: 1024 }, { features: own.ref }, { features: other.ref });
      return { source: attend(source, target), target: attend(target, source) };
    };
    const residuals = await runProgram(["authors' Transformer"], program, tensors, features);
    expect(largestGap(residuals.source.values, tensors.source_residual.values)).toBeLessThan(1e-4);
    expect(largestGap(residuals.target.values, tensors.target_residual.values)).toBeLessThan(1e-4);
  });

  test.each([0, 1, 2, 3])("PointNetLK gives their first step and their result for pair %i", async (pair) => {
    const expected = mapValues(readExpected("pointnetlk-revisited"), (all) => item(all, pair));
    const [fromSource, fromTarget] = [expected.source, expected.target].map((cloud) => scale(centroidOf(cloud), -1));
    const { steps } = await alignByPointNetLk(await load("pointnetlk-revisited"), {
      source: movePositions(expected.source, translation(fromSource)),
      target: movePositions(expected.target, translation(fromTarget)),
      given: IDENTITY,
    });
    const uncentred = (pose) => compose(translation(scale(fromTarget, -1)), pose, translation(fromSource)).flat();
    const firstStep = poseOf(expected.rotation_step1, expected.translation_step1);
    expect(largestGap(uncentred(steps[0]), firstStep.flat())).toBeLessThan(1e-3);
    expect(largestGap(uncentred(steps.at(-1)), poseOf(expected.rotation, expected.translation).flat())).toBeLessThan(
      1e-4,
    );
  });

  test.each([
    ["dcp-v1", "dcp-v1", 3],
    ["pointnetlk", "pointnetlk-revisited", 0.01],
  ])("the job runs %s in another unit, far from the origin", async (method, name, degrees) => {
    const expected = mapValues(readExpected(name), (all) => item(all, 1));
    const [source, target] = [expected.source, expected.target].map((points) =>
      createCloud(
        "shape",
        Float64Array.from(points, (value) => 1000 * value + 5e5),
      ),
    );
    const { result } = await runJob("register", { source, target, weights: await load(name) }, { method });
    const truth = poseOf(expected.true_rotation, expected.true_translation);
    expect(poseDifference(result.targetFromSource, truth, [0, 0, 0]).degrees).toBeLessThan(degrees);
    expect(result.network).toMatchObject({ weights: name, points: 1024, device: "wasm" });
  });
});
