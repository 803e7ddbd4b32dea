// What the interface counts on in a project's completed, classified and sampled shapes.
import * as z from "zod";
import { CELLS } from "../completion/types.ts";

const object = z.looseObject;
const id = z.string();
const vector = z.tuple([z.number(), z.number(), z.number()]);
const fillsGrid = [({ length }: { length: number }): boolean => length === CELLS, "it does not fill the grid"] as const;
const probabilities = z.instanceof(Float32Array).refine(...fillsGrid);
const classes = z.array(object({ name: z.string(), probability: z.number() })).min(1);

const grid = object({
  fileFromGrid: z.array(z.array(z.number()).length(4)).length(4),
  probabilities,
  states: z.instanceof(Uint8Array).refine(...fillsGrid),
});

const completion = grid.extend({
  classes,
  entropy: z.number(),
  alternatives: z.array(object({ className: z.string(), probabilities })),
  viewpoints: z.array(object({ position: vector, source: z.string(), visibleShare: z.number() })).min(1),
  up: vector,
  cellSize: z.number().positive(),
});

const plan = object({
  candidates: z.array(object({ position: vector, gain: z.number(), reveals: z.number() })).min(1),
  center: vector,
});

const scan = object({
  scanId: id,
  otherIds: z.array(id),
  viewpoints: z.record(id, vector.optional()),
  result: object({
    completion,
    doubts: z.array(object({ settings: z.string(), entropy: z.number(), cells: z.int() })),
    ms: z.number(),
    plan: plan.optional(),
  }).optional(),
});

const classified = object({
  cloudId: id,
  classes,
  ms: z.number(),
  similar: z.array(object({ id, similarity: z.number(), className: z.string() })).optional(),
});

export const completions = object({
  mode: z.enum(["complete", "classify", "sample"]),
  scans: z.array(scan),
  classified: z.array(classified),
  samples: object({ className: z.string(), shapes: z.array(grid).min(1) }).nullable(),
}).partial();
