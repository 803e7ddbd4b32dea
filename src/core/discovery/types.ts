import type { Axis, Vec3 } from "../cloud/cloud.ts";
import type { Raster } from "../features/spin-image.ts";

export const CLASSES_EXTENSION = ".psclasses";
export const MOST_TOPICS = 100;
export const MOST_NODES_A_SIDE = 9;

export const LINKAGES = ["average", "complete", "single", "ward"] as const;
export type Linkage = (typeof LINKAGES)[number];

/** What a spin image's nodes hold: shares of the neighbours, mean angles of their normals, or both. */
export const IMAGE_KINDS = ["both", "spin", "enhanced-spin"] as const;
export type ImageKind = (typeof IMAGE_KINDS)[number];

export interface DiscoveryOptions {
  readonly topics?: number;
  readonly segmented: boolean;
  readonly up?: Axis | "none";
  readonly method: "lda" | "hierarchical";
  readonly linkage: Linkage;
  readonly preset: "combined" | "published";
  readonly descriptor?: ImageKind;
  readonly support?: number;
  readonly resolution?: number;
  readonly levels?: number;
  readonly alpha: number;
  readonly beta: number;
  readonly chains: number;
  readonly backgroundDistance?: number;
  readonly gap?: number;
  readonly seed: number;
}

/** One way to describe a keypoint. Each gives it one word. */
export type Channel =
  | {
      readonly kind: "image";
      readonly axis: "up" | "normal";
      /** A length, or with `ofOwnSize` a share of the segment's size. */
      readonly support: number;
      readonly ofOwnSize: boolean;
    }
  /** Where the keypoint lies in its segment, in lengths that all segments share: this tells height and size. */
  | { readonly kind: "place"; readonly isUpright: boolean };

/** How segments are described. */
export interface Recipe {
  /** The median diameter of the segments that it was made for. */
  readonly size: number;
  /** A segment is thinned to at most this many points, and so many of them are keypoints. */
  readonly points: number;
  readonly keypoints: number;
  readonly channels: readonly Channel[];
  readonly image: ImageKind;
  readonly raster: Raster;
  /** With them, each node is rounded to one of so many values and the whole image is a word. Without, k-means finds words. */
  readonly levels: number | null;
}

/** Classes that can be saved, and applied to other scans. */
export interface LearnedClasses {
  readonly names: readonly string[];
  readonly recipe: Recipe;
  /** For each channel, the descriptor of each word. Words are numbered through the channels, and one more is any other. */
  readonly vocabularies: readonly Uint8Array[];
  /** How often word `w` was given to class `t`, at `w × classes + t`. */
  readonly wordCounts: Float32Array;
  readonly alpha: number;
  readonly beta: number;
}

/** An object that was cut out. */
export interface Segment {
  /** Index into the clouds. */
  readonly scan: number;
  /** A count. */
  readonly points: number;
  /** The mean of its points, in its file's coordinates. */
  readonly center: Vec3;
  /** Its diameter. */
  readonly size: number;
  /** x, y, z of a few hundred even points about the centre, for a thumbnail. z is up, where that is known. */
  readonly outline: Float32Array;
  /** The commonest value in it of each field that is named like a label. These never bear on the classes. */
  readonly labels: Readonly<Record<string, number>>;
}

export interface SegmentedScan {
  /** Index into all segments. Negative for background and for scraps: `BACKGROUND` and `LEFT_OVER`. */
  readonly segmentOfPoint: Int32Array;
  /** Of a point in segment `s`, its nearest keypoint is number `s × recipe.keypoints + keypointOfPoint`. */
  readonly keypointOfPoint: Uint8Array;
  /** The way up, where it is known. */
  readonly up: Vec3 | null;
}

/** Joins two clusters. Segments are the clusters from 0; each merge makes the next number. */
export interface Merge {
  readonly first: number;
  readonly second: number;
  readonly distance: number;
}

export interface Sampling {
  /** For each chain, the log-likelihood a word after each sweep. */
  readonly traces: readonly (readonly number[])[];
  /** The most likely chain, from which the result comes. */
  readonly chain: number;
  readonly converged: boolean;
}

/** The spin image of a word that is typical of a class. Values run from 0 to 1, row by row. */
export interface TypicalImage extends Raster {
  readonly topic: number;
  readonly title: string;
  /** Relative to the fullest node. */
  readonly density: readonly number[];
  /** The mean angle to the axis over 90°, unless the images are standard ones. */
  readonly angles: readonly number[] | null;
}

export interface Discovery {
  /** The number of classes. They are numbered from 0, the one to which LDA gives most segments first. */
  readonly topics: number;
  readonly scans: readonly SegmentedScan[];
  readonly segments: readonly Segment[];
  /** By the chosen method. */
  readonly topicOfSegment: readonly number[];
  readonly lda: {
    readonly topicOfSegment: readonly number[];
    /** The share of class `t` in segment `s`, at `s × topics + t`. */
    readonly mixtures: Float32Array;
    readonly topicOfKeypoint: Uint8Array;
    /** Null when saved classes were applied. */
    readonly sampling: Sampling | null;
    /** The time that sampling took. */
    readonly ms: number;
  };
  /** Numbered to agree with LDA as far as it can. Null when saved classes were applied, or segments are too many. */
  readonly hierarchical: { readonly topicOfSegment: readonly number[]; readonly merges: readonly Merge[] } | null;
  readonly images: readonly TypicalImage[];
  /** Segment after segment, keypoint after keypoint, a word a channel. */
  readonly words: Uint32Array;
  readonly classes: LearnedClasses;
  /** The values that were used. Those of segmentation are medians over the scans. */
  readonly settings: Partial<DiscoveryOptions>;
}

/** Streamed while classes are being discovered: the segments once, and then the sampler's state. */
export type DiscoveryUpdate =
  | Pick<Discovery, "scans" | "segments">
  | { readonly topics: number; readonly topicOfSegment: readonly number[]; readonly sampling: Sampling };
