// What the Discover tab counts on in a project.
import * as z from "zod";
import { classesSchema, sizesAgree } from "../discovery/classes-file.ts";

const object = z.looseObject;
const count = z.int().min(0);
const vector = z.tuple([z.number(), z.number(), z.number()]);
const bytes = z.instanceof(Uint8Array);
const floats = z.instanceof(Float32Array);
const grouping = object({ topicOfSegment: z.array(count) });

const classes = classesSchema
  .extend({ vocabularies: z.array(bytes), wordCounts: floats })
  .refine(sizesAgree, "its arrays do not fit together");

const image = object({
  topic: count,
  title: z.string(),
  rows: count.min(1),
  columns: count.min(1),
  density: z.array(z.number()),
  angles: z.array(z.number()).nullable(),
});

const sampling = object({ traces: z.array(z.array(z.number()).min(1)), chain: count, converged: z.boolean() }).refine(
  ({ traces, chain }) => chain < traces.length,
  "its best chain is missing",
);

const segment = object({
  scan: count,
  points: count,
  center: vector,
  size: z.number(),
  outline: floats,
  labels: z.record(z.string(), z.unknown()),
});

const shape = grouping.extend({
  inputs: z.array(object({ id: z.string(), name: z.string() })),
  segmented: z.boolean(),
  options: z.string(),
  ms: z.number(),
  topics: count,
  scans: z.array(object({ segmentOfPoint: z.instanceof(Int32Array), keypointOfPoint: bytes, up: vector.nullable() })),
  segments: z.array(segment).min(1),
  lda: grouping.extend({ mixtures: floats, topicOfKeypoint: bytes, sampling: sampling.nullable() }),
  hierarchical: grouping
    .extend({ merges: z.array(object({ first: count, second: count, distance: z.number() })).min(1) })
    .nullable(),
  images: z.array(image),
  words: z.instanceof(Uint32Array),
  classes,
  settings: object({ method: z.enum(["lda", "hierarchical"]).optional(), linkage: z.string().optional() }),
});

function allBelow(values: Int32Array | Uint8Array | readonly number[], limit: number): boolean {
  for (let index = 0; index < values.length; index++) if (values[index] >= limit) return false;
  return true;
}

function fitsTogether(result: z.output<typeof shape>): boolean {
  const { inputs, segmented, topics, scans, segments, lda, hierarchical, words, classes } = result;
  const { keypoints, channels } = classes.recipe;
  const groupings = [result, lda, hierarchical ?? lda].map(({ topicOfSegment }) => topicOfSegment);
  const joined = hierarchical?.merges.flatMap(({ first, second }) => [first, second]);
  return (
    classes.names.length === topics &&
    scans.length === inputs.length &&
    scans.every(({ segmentOfPoint }) => allBelow(segmentOfPoint, segments.length)) &&
    segments.every(({ scan }, index) => scan < scans.length && (!segmented || scan === index)) &&
    (!segmented || segments.length === scans.length) &&
    groupings.every((topicOf) => topicOf.length === segments.length && allBelow(topicOf, topics)) &&
    lda.mixtures.length === segments.length * topics &&
    lda.topicOfKeypoint.length === segments.length * keypoints &&
    words.length === segments.length * keypoints * channels.length &&
    // A tree joins each cluster but its root once, and only after it was made.
    (!joined ||
      (topics <= segments.length &&
        joined.length === 2 * segments.length - 2 &&
        new Set(joined).size === joined.length &&
        joined.every((cluster, at) => cluster < segments.length + Math.floor(at / 2))))
  );
}

export const discoveries = object({
  untickedIds: z.array(z.string()),
  result: shape.refine(fitsTogether, "its parts do not fit together").nullable(),
  saved: object({ name: z.string(), classes }).nullable(),
}).partial();

interface Stored {
  readonly clouds?: readonly { readonly id: string; readonly cloud: { readonly count: number } }[];
  readonly discoveries?: z.output<typeof discoveries>;
}

/** Whether a result has a value for each point of each of its clouds that is there. */
export function fitsItsClouds({ clouds = [], discoveries }: Stored): boolean {
  const counts = new Map(clouds.map(({ id, cloud }) => [id, cloud.count]));
  const { inputs = [], scans = [] } = discoveries?.result ?? {};
  return scans.every(({ segmentOfPoint: { length }, keypointOfPoint }, scan) => {
    return keypointOfPoint.length === length && (counts.get(inputs[scan]?.id) ?? length) === length;
  });
}
