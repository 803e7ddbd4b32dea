import type { Cloud } from "../../cloud/cloud.ts";
import type { DeviceChoice } from "../../neural/names.ts";
import type { Weights } from "../../neural/weights.ts";
import type { DcpDesign } from "./dcp/network.ts";
import type { Damage } from "./training-pairs.ts";

export const ALIGNER_NETWORKS = ["dcp", "pointnetlk"] as const;

export const LEAST_SHAPE_POINTS = 100;

export interface FitInput {
  /** Whole objects or scans, in any unit and pose. They need no labels. */
  readonly shapes: readonly Cloud[];
  /** To fine-tune or resume. Their configuration holds, whatever the options design. */
  readonly weights?: Weights;
}

export interface FitOptions extends DcpDesign, Partial<Damage> {
  readonly network: (typeof ALIGNER_NETWORKS)[number];
  readonly epochs?: number;
  readonly rate?: number;
  readonly resume: boolean;
  readonly device: DeviceChoice;
  readonly seed: number;
}

/** PointNetLK compares whole clouds, so it cannot learn to ignore a large missing part. */
export const FIT_DEFAULTS: Record<FitOptions["network"], Damage & { readonly epochs: number }> = {
  dcp: { epochs: 12, crop: 0.45, noise: 0.018 },
  pointnetlk: { epochs: 30, crop: 0.1, noise: 0.01 },
};
