import type { Axis, Cloud, Vec3 } from "../cloud/cloud.ts";
import type { Pose } from "../cloud/pose.ts";
import type { DeviceChoice, DeviceName } from "../neural/names.ts";
import type { Weights } from "../neural/weights.ts";
import type { MethodName } from "./method-names.ts";

export type Verdict = "aligned" | "uncertain" | "failed";

/** A motion of the aligned source that the overlap does not resist, in the target's file coordinates. */
export interface Slide {
  readonly kind: "shift" | "turn";
  /** The unit vector along which it shifts or about which it turns. */
  readonly axis: Vec3;
  /** A point of that axis, near the overlap. */
  readonly through: Vec3;
}

/** How good a pose is. Every method's pose is judged by the same function. */
export interface Assessment {
  readonly verdict: Verdict;
  /** One or two sentences for the user. */
  readonly reason: string;
  /** The share of each cloud's surface, from 0 to 1, that lies within `tolerance` of the other. */
  readonly overlap: { readonly source: number; readonly target: number };
  /** From the overlapping source points to the target's surface. Null for a failure. */
  readonly rmse: number | null;
  readonly tolerance: number;
  readonly slides: readonly Slide[];
  /** A different `targetFromSource` that fits about as well. */
  readonly alternative: Pose | null;
}

export interface CloudPair {
  readonly source: Cloud;
  readonly target: Cloud;
}

export interface RegistrationInput extends CloudPair {
  /** The `targetFromSource` to start from. Without it, the source starts where its file puts it. */
  readonly initial?: Pose;
  /** For a learned method, in place of its shipped ones. */
  readonly weights?: Weights;
}

export interface RegistrationOptions {
  readonly method: MethodName;
  readonly voxel?: number;
  readonly up?: Axis;
  readonly refine: boolean;
  /** Go-ICP: the share of the source that may have no partner. */
  readonly trim?: number;
  /** Go-ICP: seconds. */
  readonly budget: number;
  readonly device: DeviceChoice;
  readonly seed: number;
}

/** Pairs of points with alike surroundings: x, y, z of each end, about its own cloud's `origin`. */
export interface MatchLines {
  readonly source: Float32Array;
  readonly target: Float32Array;
  /** 1 where the final pose brings the two ends together. */
  readonly agrees: Uint8Array;
}

/** Go-ICP's state, as RMS distances in the clouds' unit: its best pose has `best`, and no pose has under `bound`. */
export interface SearchGap {
  readonly best: number;
  readonly bound: number;
  /** The search is complete when best² − bound² is within its square. */
  readonly tolerance: number;
}

/** What a running registration streams. */
export interface RegistrationUpdate {
  readonly targetFromSource: Pose;
  readonly gap: SearchGap | null;
}

/** Poses are in file coordinates. */
export interface Registration extends Assessment, RegistrationUpdate {
  readonly method: MethodName;
  /** How far the result is from the start: the turn, and the way that the source's centroid went. */
  readonly moved: { readonly degrees: number; readonly distance: number };
  /** The poses on the way, from the start to the result. */
  readonly steps: readonly Pose[];
  /** Null for methods that match no descriptors. */
  readonly matches: MatchLines | null;
  readonly settings: { readonly voxel: number; readonly trim?: number };
  /** Only from a learned method. */
  readonly network?: NetworkUse;
}

export interface NetworkUse {
  /** Their name. */
  readonly weights: string;
  readonly device: DeviceName;
  /** How many of each cloud's the network read. */
  readonly points: number;
  /** How many poses it took on the way to its answer. */
  readonly rounds: number;
}

/** One cloud as DCP sees it. */
export interface EmbeddedCloud {
  /** x, y, z of each, about the cloud's `origin`. */
  readonly keypoints: Float32Array;
  /** Red, green and blue of each keypoint, from 0 to 1. Like features have like colours, in both clouds. */
  readonly colours: Float32Array;
  /** For each point of the cloud. */
  readonly nearestKeypoints: Uint16Array;
}

export interface MatchExplanation {
  readonly source: EmbeddedCloud;
  readonly target: EmbeddedCloud;
  /** Row i is source keypoint i's soft match over the target's keypoints, and sums to 1. */
  readonly matches: Float32Array;
}

/** A pair of scans that `merge` aligned. Scans are numbered as in its input. */
export interface ScanLink {
  readonly source: number;
  readonly target: number;
  /** Of this pair alone. */
  readonly verdict: Verdict;
  readonly overlap: Assessment["overlap"];
  readonly rmse: number | null;
  /** False when the other links contradict it. */
  readonly used: boolean;
  /** Between the pair's own pose and the merged one, at the overlap. Null when a scan was not placed. */
  readonly residual: { readonly degrees: number; readonly distance: number } | null;
}

export interface PlacedScan {
  /** The world is the first scan's file coordinates. Null for a failure. */
  readonly worldFromScan: Pose | null;
  readonly verdict: Verdict;
  readonly reason: string;
}

export interface Merge {
  /** In the order of the input. */
  readonly scans: readonly PlacedScan[];
  readonly links: readonly ScanLink[];
  readonly settings: { readonly voxel: number };
}
