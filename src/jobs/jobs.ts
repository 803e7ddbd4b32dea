import type * as z from "zod";
import { type Context, serialContext } from "../core/context.ts";
import { UsageError } from "../core/errors.ts";
import { ARCHIVE_JOBS } from "./archives.ts";
import { COMPLETION_JOBS } from "./completion.ts";
import { convertJob } from "./convert.ts";
import { DETECTION_JOBS } from "./detection.ts";
import { DISCOVERY_JOBS } from "./discovery.ts";
import { EVALUATION_JOBS } from "./evaluation.ts";
import { featuresJob, normalsJob } from "./features.ts";
import { infoJob } from "./info.ts";
import { type Job, parseOptions } from "./job.ts";
import { joinJob } from "./join.ts";
import { alignmentExampleJob, testPairJob } from "./known-pairs.ts";
import { LEARNING_JOBS } from "./learning.ts";
import { loadPoseJob } from "./load-pose.ts";
import { openJob } from "./open.ts";
import { PREPARE_JOBS } from "./prepare.ts";
import { PROJECT_JOBS } from "./project.ts";
import { readJob } from "./read.ts";
import { assessJob, distancesJob, mergeJob, pointPairsJob, registerJob } from "./registration.ts";
import { SEGMENTATION_JOBS } from "./segmentation.ts";
import { writeJob } from "./write.ts";

export const JOBS = {
  read: readJob,
  open: openJob,
  write: writeJob,
  info: infoJob,
  convert: convertJob,
  normals: normalsJob,
  features: featuresJob,
  ...DETECTION_JOBS,
  ...EVALUATION_JOBS,
  register: registerJob,
  assess: assessJob,
  distances: distancesJob,
  pointPairs: pointPairsJob,
  merge: mergeJob,
  loadPose: loadPoseJob,
  join: joinJob,
  testPair: testPairJob,
  alignmentExample: alignmentExampleJob,
  ...LEARNING_JOBS,
  ...COMPLETION_JOBS,
  ...PREPARE_JOBS,
  ...SEGMENTATION_JOBS,
  ...DISCOVERY_JOBS,
  ...ARCHIVE_JOBS,
  ...PROJECT_JOBS,
};

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]["run"]>[0];
export type JobOptions<Name extends JobName> = z.input<(typeof JOBS)[Name]["options"]>;
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]["run"]>>;

export interface Timed<Result> {
  readonly result: Result;
  /** The job's own time in milliseconds. */
  readonly ms: number;
}

/** Checks the options and runs a job on the calling thread. */
export async function runJob<Name extends JobName>(
  name: Name,
  input: JobInput<Name>,
  options?: JobOptions<Name>,
  context: Context = serialContext(),
): Promise<Timed<JobResult<Name>>> {
  if (!Object.hasOwn(JOBS, name)) throw new UsageError(`There is no job "${name}".`);
  const job = JOBS[name] as Job<unknown, z.ZodObject, unknown>;
  const checked = parseOptions(job.options, options);
  const start = performance.now();
  const result = (await job.run(input, checked, context)) as JobResult<Name>;
  return { result, ms: performance.now() - start };
}
