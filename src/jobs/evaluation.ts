import { evaluateModel } from "../core/detection/evaluate.ts";
import type { Model, TrainingExample } from "../core/detection/types.ts";
import { DETECTION_JOBS } from "./detection.ts";
import { defineJob } from "./job.ts";

const evaluateJob = defineJob({
  description: "Measure how well a model names labelled clouds that each hold one object",
  options: DETECTION_JOBS.detect.options.omit({ class: true }),
  run: ({ model, examples }: { model: Model; examples: readonly TrainingExample[] }, options, context) =>
    evaluateModel(model, examples, options, context),
});

export const EVALUATION_JOBS = { evaluate: evaluateJob };
