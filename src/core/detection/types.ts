import type { Axis, Cloud, Vec3 } from "../cloud/cloud.ts";
import type { Pose } from "../cloud/pose.ts";
import type { Features, PrismModel } from "./prism/model.ts";

/** One whole object, alone in its cloud, and the name of its class. */
export interface TrainingExample {
  readonly className: string;
  readonly cloud: Cloud;
}

/** How keypoints are chosen and described. Lengths are in the clouds' unit. */
export interface KeypointSettings {
  readonly voxel: number;
  readonly normalRadius: number;
  readonly featureRadius: number;
  /** Set when objects always stand upright along this axis. */
  readonly up: Axis | null;
}

export interface ModelSettings extends KeypointSettings {
  readonly method: "ism";
  readonly words: number;
  readonly seed: number;
}

export interface ModelClass {
  readonly name: string;
  /** Number of training clouds. */
  readonly examples: number;
  /** Typical diameter of the class's objects. */
  readonly size: number;
  /** How far its objects typically are from smooth surfaces: near 0 for a car, about 0.1 for a bush. */
  readonly roughness: number;
}

/** Plain data: it can be posted to a worker as it is. */
export type Model = TrainedModel | TrainedPrismModel | PclModel;

export type TrainedPrismModel = PrismModel & Pick<TrainedModel, "views" | "shapes">;

export function isPrismModel(model: Model): model is TrainedPrismModel {
  return model.settings.method === "prism";
}

export function isPclModel(model: Model): model is PclModel {
  return model.settings.method === "pcl";
}

/** An Implicit Shape Model that Pointsight trained. Those of format version 1 have no views and no shapes. */
export interface TrainedModel extends Codebook {
  readonly views?: ViewCodebook;
  readonly shapes?: readonly TrainingShape[];
}

/** Visual words, and the votes that each casts. */
export interface Codebook {
  readonly settings: ModelSettings;
  readonly classes: readonly ModelClass[];
  /** The descriptor at the centre of each visual word. */
  readonly vocabulary: Uint8Array;
  /** Word `v` owns the instances from `wordStarts[v]` up to `wordStarts[v + 1]`. */
  readonly wordStarts: Uint32Array;
  /** The weight of word `v`'s votes for class `c`, at `c × words + v`. */
  readonly statisticalWeights: Float32Array;
  readonly instances: Instances;
  /** How well the votes of an instance's look-alikes agree with its own, from 0 to 1. */
  readonly learnedWeights: Float32Array;
}

/** The codebook of simulated one-sided views, which its classes count as `examples`. Its descriptors are short codes. */
export interface ViewCodebook extends Codebook {
  /** What turns a descriptor into a code: see `project`. */
  readonly projection: Float32Array;
  /** The codes of plain shapes and of the background clouds, word after word. */
  readonly plainCodes: Uint8Array;
  readonly plainStarts: Uint32Array;
  /** The most that one direction shows of a training cloud. Near 1 when those are scans themselves. */
  readonly oneSidedness: number;
}

/** A training cloud, thinned, that a detection can be fitted to. A class keeps only a few. */
export interface TrainingShape {
  /** The cloud's name, and its place among the training clouds. */
  readonly name: string;
  readonly example: number;
  readonly classIndex: number;
  /** The object's centre, in the training file's coordinates. */
  readonly center: Vec3;
  /** Half its size. */
  readonly radius: number;
  /** x, y, z of its keypoints about that centre. */
  readonly points: Float32Array;
}

/** Keypoints of the training clouds. Each knows where the centre of its object lay. */
export interface Instances {
  readonly descriptors: Uint8Array;
  /** The way to the centre, in the keypoint's own frame. */
  readonly directions: Float32Array;
  /** The keypoint's position about the centre, in its training cloud's frame. */
  readonly positions: Float32Array;
  /** The surface area that the keypoint stands for. */
  readonly areas: Float32Array;
  readonly classes: Uint16Array;
  /** Which training cloud it came from. */
  readonly examples: Uint32Array;
}

/** The lengths that PCL trained with, which its file does not hold. `voxel` is its sampling size. */
export type PclLengths = Omit<KeypointSettings, "up">;

/** A model that PCL trained. Its tables are laid out as a `TrainedModel`'s, and hold PCL's own values. */
export interface PclModel extends Pick<TrainedModel, "wordStarts" | "statisticalWeights" | "learnedWeights"> {
  readonly settings: PclLengths & { readonly method: "pcl"; readonly words: number };
  /** `sigma` is the width of the kernel that sums a class's votes. */
  readonly classes: readonly (Pick<ModelClass, "name" | "size"> & { readonly sigma: number })[];
  /** The FPFH at the centre of each visual word. */
  readonly vocabulary: Float32Array;
  /** Directions are in PCL's vote frame. */
  readonly instances: Pick<Instances, "directions" | "classes">;
}

/** `found` is a detection; `weak` is under the threshold; `outvoted` lost its place to a stronger peak. */
export type PeakStatus = "found" | "weak" | "outvoted";

export interface OrientedBox {
  readonly center: Vec3;
  /** Right-handed unit vectors. Longest side first, except that an upright model's third axis is up. */
  readonly axes: readonly [Vec3, Vec3, Vec3];
  /** The box's whole length along each axis. */
  readonly sides: Vec3;
}

export interface Detection {
  readonly class: string;
  /** The object's centre, in the scene file's coordinates. */
  readonly center: Vec3;
  /** From 0 to 1, and comparable between classes. */
  readonly score: number;
  /** Around the posed training cloud, or without a pose around the supporting points. In the file's coordinates. */
  readonly box: OrientedBox;
  /** `sceneFromTraining`, between the two files' own coordinates, `scale` included. Null where no rigid fit holds. */
  readonly pose: Pose | null;
  /** The training cloud that `pose` moves: its place among the training clouds, and its name. */
  readonly example: { readonly index: number; readonly name: string } | null;
  /** The object's size over that in training. It is 1 unless a range of scales was searched. */
  readonly scale: number;
}

export interface Peak extends Detection {
  /** Index into the model's classes. */
  readonly classIndex: number;
  readonly status: PeakStatus;
  /** Indices of the keypoints whose votes make this peak. */
  readonly voters: Uint32Array;
  /** Indices of the keypoints that lie on the object. No two peaks share one, so an outvoted peak has none. */
  readonly support: Uint32Array;
}

/** The scene as the model saw it. Positions are about the scene's `origin`. */
export interface SceneKeypoints {
  readonly count: number;
  /** How many of them, the last, lie on a floor, wall or table. Those are not described. */
  readonly onGround?: number;
  readonly positions: Float32Array;
  /** One row of bytes a keypoint, laid out as `DESCRIPTOR_PARTS` says. With a `PclModel` it holds FPFH alone. */
  readonly descriptors: Uint8Array;
  /** The nearest visual word of each keypoint, or -1 where it has too few neighbours to be described. */
  readonly words: Int32Array;
  /** For each point of the scene, the keypoint that stands for it. */
  readonly keypointOfPoint: Uint32Array;
}

/** Votes of all classes, in ascending order of keypoint. Positions are about the scene's `origin`. */
export interface Votes {
  readonly count: number;
  readonly positions: Float32Array;
  /** Negative for a vote against. */
  readonly weights: Float32Array;
  /** How much the votes of its class agree around each vote, on the scale of the scores. */
  readonly strengths: Float32Array;
  readonly classes: Uint16Array;
  readonly keypoints: Uint32Array;
}

/**
 * The votes at a size that can be drawn, however many there are. They are grouped by strength, in `STRENGTH_LEVELS`
 * equal steps, and by class: group `level × classes + class`.
 */
export interface VoteOverview {
  /** The top of the strength scale. It is the same for every class, so a class that the scene lacks looks weak. */
  readonly top: number;
  readonly counts: Uint32Array;
  /** Group `g` has the positions from `starts[g]` up to `starts[g + 1]`: all of its votes, or of very many an even sample. */
  readonly starts: Uint32Array;
  readonly positions: Float32Array;
}

export interface SearchResult {
  /** The objects found, best first. */
  readonly detections: readonly Detection[];
  /** Why nothing was found, or null. */
  readonly reason: string | null;
  readonly threshold: number;
  /** `peaks` is complete down to this score, so `withThreshold` can apply any threshold from here up. */
  readonly leastThreshold: number;
  /** Every peak that was not outvoted and reaches `leastThreshold`, and the strongest of each class that has none, best first. */
  readonly peaks: readonly Peak[];
  readonly origin: Vec3;
  readonly keypoints: SceneKeypoints;
  readonly votes: Votes;
  readonly overview: VoteOverview;
  /** What a PRISM model's score depends on. */
  readonly features?: Features;
}

/** A class's score on a grid across one axis of the scene. */
export interface ScoreSlice {
  /** The middle of the first cell, in the file's coordinates, and the steps to the next column and the next row. */
  readonly corner: Vec3;
  readonly columnStep: Vec3;
  readonly rowStep: Vec3;
  readonly columns: number;
  readonly rows: number;
  /** Row after row, on the scale of `Votes.strengths`. Negative where the votes against prevail. */
  readonly values: Float32Array;
}
