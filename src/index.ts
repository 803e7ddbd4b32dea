export {
  type Cloud,
  createCloud,
  type Field,
  fileCoordinates,
  findField,
  pointAt,
  type Vec3,
  type Viewpoint,
} from "./core/cloud/cloud.ts";
export type { CoordinateSystem, LasFacts } from "./core/cloud/las-facts.ts";
export { type Pose, transformCloud } from "./core/cloud/pose.ts";
export type { Region } from "./core/cloud/region.ts";
export { compose, invert, poseDifference } from "./core/cloud/rigid.ts";
export {
  type CandidateView,
  type Classification,
  type ClassProbability,
  type Completion,
  FREE,
  GRID,
  NONE_OF_THESE,
  type ShapeGrid,
  type SimilarShape,
  SURFACE,
  UNKNOWN,
  type View,
  type ViewPlan,
} from "./core/completion/types.ts";
export { type Context, serialContext } from "./core/context.ts";
export type { Evaluation } from "./core/detection/evaluation-summary.ts";
export { detectionsAsCsv, detectionsAsJson, posedTrainingCloud, votesAsCloud } from "./core/detection/exports.ts";
export { decodeModel, encodeModel } from "./core/detection/model-file.ts";
export { completePclModel, readPclModel } from "./core/detection/pcl/import.ts";
export { withThreshold } from "./core/detection/threshold.ts";
export type {
  Detection,
  Model,
  ModelClass,
  ModelSettings,
  Peak,
  SearchResult,
  TrainingExample,
} from "./core/detection/types.ts";
export { compareWithLabels } from "./core/discovery/agreement.ts";
export { segmentsAsCsv } from "./core/discovery/exports.ts";
export type { Discovery, DiscoveryUpdate, LearnedClasses, Segment } from "./core/discovery/types.ts";
export { InputError, UsageError } from "./core/errors.ts";
export { readCloud, writeCloud } from "./core/formats/formats.ts";
export type { EpochReport } from "./core/neural/training-state.ts";
export type { Weights } from "./core/neural/weights.ts";
export type { PointPair } from "./core/registration/point-pairs.ts";
export type {
  Assessment,
  MatchExplanation,
  Merge,
  PlacedScan,
  Registration,
  RegistrationUpdate,
  ScanLink,
  Slide,
  Verdict,
} from "./core/registration/types.ts";
export { BACKGROUND, LEFT_OVER, type Segmentation } from "./core/segmentation/segment.ts";
export { generateDetectionExample } from "./core/synthetic/examples.ts";
export { generateAlignmentExample, type KnownPair } from "./core/synthetic/known-pairs.ts";
export { type JobInput, type JobName, type JobOptions, type JobResult, runJob, type Timed } from "./jobs/jobs.ts";
