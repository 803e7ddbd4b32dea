import { create } from "zustand";
import type { Bounds } from "../../core/cloud/cloud.ts";
import type { Pose } from "../../core/cloud/pose.ts";
import type { Lasso } from "../../core/cloud/region.ts";
import type { Inspection } from "../../core/features/inspect.ts";
import type { JobResult } from "../../jobs/jobs.ts";
import type { PointId } from "../selection.ts";
import type { CloudEntry } from "../workspace.ts";
import { useTool } from "./tools.ts";

/** What the last edit did. It is shown for as long as the clouds that it made are there. */
export interface Outcome {
  readonly madeIds: readonly string[];
  readonly pointsBefore: number;
  readonly pointsAfter: number;
  readonly notes: readonly string[];
}

export interface FoundOutliers {
  /** The cloud that they are drawn with: the one that has them or, once removed, the one that had. */
  readonly cloudId: string;
  readonly count: number;
  /** x, y, z about `origin` of at most as many as can be drawn. */
  readonly positions: Float32Array;
  readonly origin: CloudEntry["cloud"]["origin"];
}

export type PartingJob = "removeBackground" | "splitObjects";

/** A preview of the background or the objects. The edit that usually follows takes its results. */
export interface Parting {
  readonly job: PartingJob;
  /** As text that can be compared. */
  readonly options: string;
  /** By the cloud's id. */
  readonly results: ReadonlyMap<string, JobResult<PartingJob>>;
}

/** What the open tool has been given, and what it shows. None of it is kept. */
export interface Drafts {
  readonly outcome: Outcome | null;
  /** `options` is text that can be compared, and null once the outliers have been removed. */
  readonly outliers: { readonly options: string | null; readonly found: readonly FoundOutliers[] } | null;
  readonly showsRemoved: boolean;
  readonly parting: Parting | null;
  readonly shape: "box" | "lasso";
  readonly keep: "inside" | "outside" | "both";
  /** Null: around all the chosen points. */
  readonly box: Bounds | null;
  readonly lasso: Lasso | null;
  readonly isDrawing: boolean;
  /** Where the chosen clouds are previewed. */
  readonly pose: Pose | null;
  readonly measured: readonly PointId[];
  /** A text says why there is none. */
  readonly inspection: { readonly point: PointId; readonly result: Inspection | string } | null;
}

export const NO_REGION = { box: null, lasso: null, isDrawing: false };

export const useDrafts = create<Drafts>(() => ({
  ...NO_REGION,
  outcome: null,
  outliers: null,
  showsRemoved: true,
  parting: null,
  shape: "box",
  keep: "inside",
  pose: null,
  measured: [],
  inspection: null,
}));

useTool.subscribe(() => useDrafts.setState(useDrafts.getInitialState(), true));

/** Lets go of what has been drawn or clicked. */
export function clearDrafts(): void {
  useDrafts.setState({ ...NO_REGION, outliers: null, parting: null, measured: [] });
}
