import { expect, test } from "vitest";
import { serialContext } from "../context.ts";
import { generatePlane } from "../synthetic/backgrounds.ts";
import { generateShape } from "../synthetic/shapes.ts";
import { evaluateModel } from "./evaluate.ts";
import { precisionRecall } from "./evaluation-summary.ts";
import { DEFAULT_THRESHOLD } from "./search.ts";
import { trainModel } from "./train.ts";

const labelled = (className, shape, seed) => ({ className, cloud: generateShape(shape, { seed, points: 2000 }) });
const model = await trainModel(
  ["giraffe", "chair"].map((name) => labelled(name, name, 1)),
  { seed: 0 },
  serialContext(),
);
const evaluate = (examples) => evaluateModel(model, examples, { threshold: DEFAULT_THRESHOLD }, serialContext());

test("average precision weighs each step of recall, and takes equal scores together", () => {
  const guesses = [0.9, -0.8, 0.5, -0.5, -0.1].map((signed) => ({ score: Math.abs(signed), isRight: signed > 0 }));
  const { curve, averagePrecision } = precisionRecall(guesses.toReversed(), 4);
  expect(curve.map(({ threshold, precision, recall }) => [threshold, precision, recall])).toEqual([
    [0.9, 1, 0.25],
    [0.8, 0.5, 0.25],
    [0.5, 0.5, 0.5],
    [0.1, 0.4, 0.5],
  ]);
  expect(averagePrecision).toBe(0.375);
  expect(precisionRecall(guesses, 0).averagePrecision).toBeNull();
});

test("the confusion matrix has a column for nothing found, which is right for a label that the model lacks", async () => {
  const plane = generatePlane({ size: model.classes[0].size, points: 2000, seed: 1 });
  const result = await evaluate([
    labelled("Giraffe", "giraffe", 1),
    labelled("chair", "chair", 1),
    labelled("chair", "giraffe", 1),
    { className: "chair", cloud: plane },
    { className: "floor", cloud: plane },
  ]);
  expect(result.labels).toEqual(["giraffe", "chair", "floor"]);
  expect(result.confusion).toEqual([
    [1, 0, 0],
    [1, 1, 1],
    [0, 0, 1],
  ]);
  expect(result.accuracy).toBe(3 / 5);
  expect(result.curves[0].averagePrecision).toBe(0.5);
  expect(result.curves[1].curve[0]).toMatchObject({ precision: 1, recall: 1 / 3 });
});

test("labels that name none of the model's classes are refused", async () => {
  await expect(evaluate([labelled("dog", "dog", 1)])).rejects.toThrow("which has: giraffe, chair");
});
