import type { Cloud, Vec3 } from "../cloud/cloud.ts";
import type { Pose } from "../cloud/pose.ts";
import type { TrainingExample } from "../detection/types.ts";
import type { DeviceChoice } from "../neural/names.ts";
import type { Weights } from "../neural/weights.ts";

/** Cells along each side of a grid. Cell (x, y, z) has the index (x·GRID + y)·GRID + z, and z is up. */
export const GRID = 30;
export const CELLS = GRID ** 3;
/** Cells along the longest side of what was seen. The rest is room for what was not. */
export const SPAN = 24;

/** What the views say of a cell. */
export const FREE = 0;
export const SURFACE = 1;
export const UNKNOWN = 2;

/** The entry of a list of classes that stands for every other kind of shape. */
export const NONE_OF_THESE = "none of these";

export const LEAST_POINTS = 30;

/** The probability from which a cell counts as solid, unless another is chosen. */
export const USUAL_THRESHOLD = 0.4;

export const UP_CHOICES = ["x", "y", "z", "-x", "-y", "-z"] as const;

export type UpChoice = (typeof UP_CHOICES)[number];

export interface ClassProbability {
  readonly name: string;
  readonly probability: number;
}

/** A scan of one object. */
export interface View {
  readonly cloud: Cloud;
  /** Where the sensor stood, in the file's coordinates. Otherwise the file says, or it is estimated. */
  readonly viewpoint?: Vec3;
}

export interface UsedViewpoint {
  readonly position: Vec3;
  readonly source: "given" | "file" | "estimated";
  /** The share of the view's points that can be seen from there. It is about a half for a whole model. */
  readonly visibleShare: number;
}

/** A shape as cells. */
export interface ShapeGrid {
  /** Turns, scales and shifts. In the grid's frame, cell (x, y, z) has its centre at (x + ½, y + ½, z + ½). */
  readonly fileFromGrid: Pose;
  /** That each cell is solid. */
  readonly probabilities: Float32Array;
  /** `FREE`, `SURFACE` or `UNKNOWN` for each cell. */
  readonly states: Uint8Array;
}

export interface Alternative {
  readonly className: string;
  readonly probabilities: Float32Array;
}

/** Its probabilities are the mean of its alternatives'. */
export interface Completion extends ShapeGrid {
  /** Best first. They include `NONE_OF_THESE`, and sum to 1. */
  readonly classes: readonly ClassProbability[];
  /** Of the classes, in bits. */
  readonly entropy: number;
  /** One for each chain. Partial results have none. */
  readonly alternatives: readonly Alternative[];
  /** One for each view. */
  readonly viewpoints: readonly UsedViewpoint[];
  readonly up: Vec3;
  /** In the file's unit. */
  readonly cellSize: number;
  /** Whether a floor was found under the object, and left out. */
  readonly hasFloor: boolean;
  /** Counted from 1. */
  readonly round: number;
  readonly rounds: number;
}

export interface CandidateView {
  /** In the file's coordinates. The sensor looks at the plan's centre. */
  readonly position: Vec3;
  /** The expected fall in the entropy of the classes, in bits. */
  readonly gain: number;
  /** The expected share of the doubt about cells that the view settles. */
  readonly reveals: number;
}

export interface ViewPlan {
  /** Best first. */
  readonly candidates: readonly CandidateView[];
  /** Of the sphere that they lie on. */
  readonly center: Vec3;
  readonly radius: number;
}

export interface Classification {
  /** As a completion's. */
  readonly classes: readonly ClassProbability[];
  readonly up: Vec3;
  /** Of length 1. Those of like shapes have a dot product near 1. */
  readonly descriptor: Float32Array;
}

export interface SimilarShape {
  /** Among the clouds that were searched. */
  readonly index: number;
  /** From 0 to 1. */
  readonly similarity: number;
  readonly className: string;
}

export interface CompletionExample {
  /** One side of `whole`, with its viewpoint. */
  readonly scan: Cloud;
  readonly whole: Cloud;
}

export interface WithWeights {
  /** The shipped ones unless given. */
  readonly weights?: Weights;
}

export interface ReadingOptions {
  readonly up?: UpChoice;
  readonly device: DeviceChoice;
}

export const SAMPLERS = ["tuned", "belief"] as const;

export interface CompletionOptions extends ReadingOptions {
  readonly sampler: (typeof SAMPLERS)[number];
  readonly chains: number;
  readonly rounds?: number;
  readonly seed: number;
}

export interface ShapeNetsInput {
  /** Whole, upright shapes. */
  readonly examples: readonly TrainingExample[];
  /** Shapes of none of the classes. */
  readonly background?: readonly Cloud[];
  /** Shapes that lack parts. They teach `classify`, and are never shown as what to complete. */
  readonly damaged?: readonly TrainingExample[];
  /** To fine-tune or resume. */
  readonly weights?: Weights;
}

export const TRAINED_PARTS = ["all", "belief", "classifier", "completer"] as const;

export interface ShapeNetsOptions extends ReadingOptions {
  readonly epochs?: number;
  readonly batches: number;
  readonly width: number;
  readonly part: (typeof TRAINED_PARTS)[number];
  readonly rate?: number;
  readonly resume: boolean;
  readonly seed: number;
}
