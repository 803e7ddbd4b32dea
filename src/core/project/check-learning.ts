// What the interface counts on in a project's weights. Their tensors are checked against their network at each use.
import * as z from "zod";
import { SHIPPED_NAMES } from "../neural/names.ts";
import { trainingRecordSchema } from "../neural/training-state.ts";

const object = z.looseObject;
const ids = z.array(z.string());
const tensors = z.record(z.string(), object({ shape: z.array(z.int().min(0)), values: z.instanceof(Float32Array) }));

const weights = object({
  name: z.string(),
  network: z.string(),
  config: object({ classes: z.array(z.string()).optional() }),
  tensors,
  training: trainingRecordSchema.extend({ moments: object({ first: tensors, second: tensors }).nullable() }).nullable(),
});

export const learning = object({
  entries: z.array(object({ id: z.string(), weights, shapeIds: ids.optional() })),
  chosenIds: z.record(z.string(), z.string().optional()),
}).partial();

export const trainingPanel = object({
  isOpen: z.boolean(),
  kind: z.enum(SHIPPED_NAMES),
  start: z.string(),
  untickedIds: ids,
  shownId: z.string().nullable(),
}).partial();
