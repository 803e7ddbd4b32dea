// What the interface counts on in a project. Members that are not named here pass, so new ones need no entry.

import * as z from "zod";
import { AXES, type FieldValues } from "../cloud/cloud.ts";
import { MAX_POINTS } from "../formats/reading.ts";
import { completions } from "./check-completions.ts";
import { discoveries, fitsItsClouds } from "./check-discoveries.ts";
import { learning, trainingPanel } from "./check-learning.ts";
import { damaged } from "./stored-form.ts";

const object = z.looseObject;
const anyNumber = z.custom<number>((value) => typeof value === "number", "expected a number");
const count = z.int().min(0);
const vector = z.tuple([z.number(), z.number(), z.number()]);
const pose = z.array(z.array(z.number()).length(4)).length(4);
const id = z.string();
const anyArray = z.custom<FieldValues>(ArrayBuffer.isView, "expected an array of numbers");
const floats = z.instanceof(Float32Array);
const indices = z.instanceof(Uint32Array);

function allFinite(values: Float32Array | Float64Array): boolean {
  for (let index = 0; index < values.length; index++) if (!Number.isFinite(values[index])) return false;
  return true;
}

const cloud = object({
  name: z.string(),
  count: count.min(1).max(MAX_POINTS),
  positions: floats.refine(allFinite, "a coordinate is not finite"),
  exactPositions: z.instanceof(Float64Array).refine(allFinite, "a coordinate is not finite").optional(),
  origin: vector,
  viewpoint: object({ position: z.array(anyNumber).length(3), orientation: z.array(anyNumber).length(4) }),
  fields: z.array(object({ name: z.string(), width: count.min(1), values: anyArray })),
  dropped: count,
  las: object({ identity: anyArray, records: z.array(object({ content: anyArray })) }).optional(),
}).refine(
  ({ count, positions, exactPositions = positions, fields }) =>
    positions.length === 3 * count &&
    exactPositions.length === 3 * count &&
    fields.every(({ width, values }) => values.length === width * count),
  "its arrays do not fit its number of points",
);

const cloudEntry = object({
  id,
  cloud,
  info: object({
    points: count,
    dropped: count,
    min: vector,
    max: vector,
    fields: z.array(z.string()),
    spacing: anyNumber.nullable(),
  }),
  role: z.enum(["training", "scene", "background", "test"]),
  className: z.string(),
  visible: z.boolean(),
  color: z
    .string()
    .regex(/^#[0-9a-f]{6}$/i)
    .optional(),
  normals: floats.optional(),
}).refine(
  ({ cloud, normals = cloud.positions }) => normals.length === 3 * cloud.count,
  "its normals do not fit its points",
);

const model = object({
  settings: object({ method: z.string(), voxel: z.number().positive(), words: count }),
  classes: z.array(object({ name: z.string(), size: anyNumber })).min(1),
  vocabulary: anyArray,
  shapes: z.array(object({ name: z.string(), example: count, center: vector, points: floats })).optional(),
});

const ismModel = model
  .extend({
    wordStarts: indices,
    statisticalWeights: floats,
    learnedWeights: floats,
    instances: object({ directions: floats, classes: anyArray }),
  })
  .refine(
    ({ wordStarts, learnedWeights }) => wordStarts.every((start) => start <= learnedWeights.length),
    "its tables do not fit together",
  );

const prismModel = model.extend({ gaussians: floats, weights: floats });

const modelEntry = object({
  id,
  name: z.string(),
  model: model.superRefine((value, context) => {
    const ofMethod = value.settings.method === "prism" ? prismModel : ismModel;
    for (const { path, message } of ofMethod.safeParse(value).error?.issues ?? [])
      context.addIssue({ code: "custom", path, message });
  }),
  training: object({
    recipe: object({ examples: z.string() }),
    ms: anyNumber,
    fingerprints: z.array(z.string()).optional(),
  }).optional(),
});

const detection = object({
  class: z.string(),
  center: vector,
  score: anyNumber,
  box: object({ center: vector, axes: z.tuple([vector, vector, vector]), sides: vector }).optional(),
  pose: pose.nullish(),
  example: object({ index: count, name: z.string() }).nullish(),
  scale: z.number().positive().optional(),
});

const search = object({
  model: modelEntry,
  ms: anyNumber,
  result: object({
    detections: z.array(detection),
    reason: z.string().nullable(),
    threshold: anyNumber,
    peaks: z.array(
      detection.extend({ classIndex: count, status: z.string(), voters: indices, support: indices.optional() }),
    ),
    leastThreshold: anyNumber.optional(),
    origin: vector,
    overview: object({ top: anyNumber, counts: indices, starts: indices, positions: floats }),
    keypoints: object({ count, positions: floats, descriptors: anyArray, words: anyArray, keypointOfPoint: indices }),
    votes: object({
      count,
      positions: floats,
      weights: floats,
      strengths: floats,
      classes: anyArray,
      keypoints: indices,
    }),
  }),
}).refine(
  ({ model, result: { peaks, keypoints, votes } }) =>
    peaks.every(({ classIndex }) => classIndex < model.model.classes.length) &&
    [keypoints, votes].every(({ count, positions }) => positions.length >= 3 * count),
  "its result does not fit together",
);

const evaluation = object({
  kind: z.enum(["test", "cross-validation"]),
  subject: z.string(),
  threshold: z.number(),
  classes: z.array(z.string()).min(1),
  labels: z.array(z.string()),
  outcomes: z.array(object({ name: z.string(), label: count, scores: z.array(z.number()) })).min(1),
  clouds: z.array(object({ id, wasTrainedOn: z.boolean().nullable() })),
  ms: anyNumber,
}).refine(
  ({ classes, labels, outcomes, clouds }) =>
    clouds.length === outcomes.length &&
    outcomes.every(({ label, scores }) => label < labels.length && scores.length === classes.length),
  "its outcomes do not fit its classes and clouds",
);

const axis = z.enum(AXES);
const detectDisplay = object({
  evidence: z.enum(["strength", "signs", "slice", "none"]),
  sliceAxis: axis,
  slicePlace: object({ sceneId: id, axis, at: z.number() }).nullable(),
}).partial();

const verdict = z.enum(["aligned", "uncertain", "failed"]);
const fit = object({ verdict, overlap: object({ source: anyNumber, target: anyNumber }), rmse: anyNumber.nullable() });

const alignment = fit.extend({
  method: z.string(),
  reason: z.string(),
  targetFromSource: pose,
  alternative: pose.nullable(),
  steps: z.array(pose),
  slides: z.array(object({ axis: vector, through: vector })),
  moved: object({ degrees: anyNumber, distance: anyNumber }),
  distances: floats.optional(),
  network: object({ weights: z.string(), device: z.string(), points: count, rounds: count }).optional(),
});

const pair = object({
  sourceId: id,
  targetId: id,
  start: pose.optional(),
  truth: pose.optional(),
  picks: z.array(object({ source: vector.optional(), target: vector.optional() })),
  result: alignment.optional(),
  comparison: z.array(object({ method: z.string(), result: alignment.optional() })).optional(),
});

const merge = object({
  inputs: z.array(object({ id, name: z.string() })),
  scans: z.array(object({ worldFromScan: pose.nullable(), verdict, reason: z.string() })),
  links: z.array(fit.extend({ source: count, target: count })),
}).refine(
  ({ inputs, scans, links }) =>
    scans.length === inputs.length && links.every(({ source, target }) => Math.max(source, target) < scans.length),
  "its scans and links do not fit together",
);

function listWithIds<Entry extends z.ZodType<{ id: string }>>(entry: Entry): z.ZodArray<Entry> {
  return z.array(entry).refine((list) => new Set(list.map(({ id }) => id)).size === list.length, "an id occurs twice");
}

const workspace = object({
  clouds: listWithIds(cloudEntry),
  models: listWithIds(modelEntry),
  searches: z.record(id, search.optional()),
  comparison: object({ sceneId: id, searches: z.array(search).length(2) }).nullable(),
  evaluation: evaluation.nullable(),
  alignments: object({
    mode: z.enum(["pair", "many"]),
    pairs: z.array(pair),
    untickedIds: z.array(id),
    merge: merge.nullable(),
  }).partial(),
  discoveries,
  completions,
  learning,
})
  .partial()
  .refine(fitsItsClouds, "the discovered objects do not fit their clouds");

const camera = object({ stageFromWorld: z.array(z.number()).length(16), position: vector, target: vector });

const content = object({
  workspace,
  options: z
    .record(z.string(), z.record(z.string(), z.union([z.string(), anyNumber, z.boolean()])).optional())
    .optional(),
  task: z.string().optional(),
  view: object({
    up: z
      .string()
      .regex(/^[+−][XYZ]$/)
      .nullable(),
    pointScale: z.number().positive(),
  })
    .partial()
    .optional(),
  detectDisplay: detectDisplay.optional(),
  trainingPanel: trainingPanel.optional(),
  cameras: z.record(z.string(), camera.optional()).optional(),
});

export function checkContent(value: unknown): void {
  const [issue] = content.safeParse(value).error?.issues ?? [];
  if (issue) throw damaged(`${issue.path.join(".") || "content"}: ${issue.message.replace(/^Invalid input: /, "")}`);
}
