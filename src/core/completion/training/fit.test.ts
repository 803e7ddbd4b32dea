import { beforeAll, expect, test } from "vitest";
import { runJob } from "../../../jobs/jobs.ts";
import { serialContext } from "../../context.ts";
import { decodeWeights, encodeWeights } from "../../neural/weights-file.ts";
import { createRandom, gaussian } from "../../random.ts";
import { generateShape } from "../../synthetic/shapes.ts";
import { indexAtShare, softmax } from "../network/units.ts";
import { fitCalibration } from "./calibration.ts";

const examplesOf = (names) =>
  names.flatMap((className) =>
    [1, 2].map((seed) => ({ className, cloud: generateShape(className, { seed, points: 400 }) })),
  );
const examples = examplesOf(["chair", "table"]);
const checkpoints = [];

beforeAll(async () => {
  const context = { ...serialContext(), partial: (weights) => checkpoints.push(structuredClone(weights)) };
  await runJob("fitShapeNets", { examples }, { epochs: 10, batches: 1, width: 4 }, context);
});

test("a run goes through every stage", () => {
  const finished = checkpoints[9];
  expect([...new Set(finished.training.history.map(({ stage }) => stage))]).toHaveLength(8);
  expect(finished.training.history.every(({ loss }) => loss > 0)).toBe(true);
  expect(finished.config).toMatchObject({
    classes: ["chair", "table"],
    trained: ["belief", "classifier", "completer"],
  });
});

test.each([5, 9])("resuming a file of epoch %d ends as the whole run did", async (epoch) => {
  const weights = await decodeWeights("stopped", await encodeWeights(checkpoints[epoch - 1]));
  const { result } = await runJob("fitShapeNets", { examples, weights }, { resume: true });
  const numbersOf = ({ tensors }) =>
    Buffer.concat(
      Object.keys(tensors)
        .sort()
        .map((name) => new Uint8Array(tensors[name].values.buffer)),
    );
  expect(numbersOf(result).equals(numbersOf(checkpoints[9]))).toBe(true);
});

test("weights that cannot serve are refused with the cause", async () => {
  const finished = checkpoints[9];
  const classify = (weights) => runJob("classify", { cloud: examples[0].cloud, weights });
  const { "classifier.up.1.bias": _, ...fewer } = finished.tensors;
  await expect(classify(checkpoints[5])).rejects.toThrow(/classifier part has not been trained/);
  await expect(classify({ ...finished, tensors: fewer })).rejects.toThrow(/"classifier.up.1.bias" is missing/);
  await expect(classify({ ...finished, network: "dcp" })).rejects.toThrow(/needs 3D ShapeNets/);
  const others = { examples: examplesOf(["cat"]), weights: checkpoints[5] };
  await expect(runJob("fitShapeNets", others, { resume: true })).rejects.toThrow(/other classes: chair, table/);
});

test("calibration scales back scores that are too sure", () => {
  const random = createRandom(0);
  const scored = Array.from({ length: 400 }, () => {
    const honest = [0, 0, -2.2].map((offset) => offset + 2 * gaussian(random));
    return {
      label: indexAtShare(softmax(honest), random()),
      scores: Float32Array.from(honest, (score) => 1.6 * score),
    };
  });
  const [factor, offset] = fitCalibration(scored);
  expect(Math.abs(factor * 1.6 - 1)).toBeLessThan(0.2);
  expect(Math.abs(offset)).toBeLessThan(0.6);
});
