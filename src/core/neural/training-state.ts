import * as z from "zod";
import type { Moments } from "./adam.ts";

const epochReportSchema = z.object({
  /** Counted from 1. */
  epoch: z.int(),
  /** Null if it was never finite. */
  loss: z.number().nullable(),
  /** On shapes that are held out of training. Null when there are too few to spare any. */
  validationLoss: z.number().nullable(),
  /** For a network that is trained in stages, each with a loss of its own. */
  stage: z.string().optional(),
  ms: z.number(),
});

export const trainingRecordSchema = z.object({
  /** How many the run is to have. */
  epochs: z.int().min(0),
  seed: z.int(),
  /** The run's other options, which it keeps when it is resumed. */
  settings: z.record(z.string(), z.union([z.number(), z.string(), z.boolean()])),
  history: z.array(epochReportSchema),
});

export type EpochReport = z.output<typeof epochReportSchema>;

export interface TrainingState extends z.output<typeof trainingRecordSchema> {
  /** Null before the first epoch and after the last. */
  readonly moments: Moments | null;
}
