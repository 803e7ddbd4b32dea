import * as z from "zod";
import { type NormedLayer, planNormedLayers } from "../../../neural/plans.ts";
import type { Tensors } from "../../../neural/tensors.ts";
import type { Network } from "../../../neural/weights.ts";
import { TYPICAL_RADIUS } from "../sampling.ts";

const configSchema = z.strictObject({
  /** The most points that each cloud is sampled to. */
  points: z.int().min(8).max(4096),
  /** The RMS radius that clouds are scaled to. */
  radius: z.number().positive(),
  /** Of the layers on each point. The last is the feature's. */
  widths: z.array(z.int().min(1).max(4096)).min(2).max(8),
  /** The most Lucas-Kanade steps. */
  rounds: z.int().min(1).max(100),
  /** Unless the features come to agree exactly, it also starts from an eighth of a turn either way about each axis. */
  restarts: z.boolean(),
});

export type PointNetLkConfig = z.output<typeof configSchema>;

/** Tensors have the names that the authors of "PointNetLK Revisited" gave them. */
export function pointNetLayers({ widths }: PointNetLkConfig): NormedLayer[] {
  return widths.map((_, index) => ({ linear: `ptnet.mlp${index + 1}.0`, norm: `ptnet.mlp${index + 1}.1` }));
}

export const POINTNETLK: Network<PointNetLkConfig> = {
  id: "pointnetlk",
  title: "PointNetLK",
  config: configSchema,
  layout: (config) => planNormedLayers(pointNetLayers(config), [3, ...config.widths], true),
  recognise: authorsConfig,
};

/** The RMS radius of a typical ModelNet shape in the unit box, to which the authors scale. */
const AUTHORS_RADIUS = 0.37;

function authorsConfig(tensors: Tensors): PointNetLkConfig | null {
  if (!Object.keys(tensors).some((name) => name.startsWith("ptnet."))) return null;
  const widths = [1, 2, 3].map((layer) => tensors[`ptnet.mlp${layer}.0.weight`]?.shape[0] ?? 1);
  return { points: 1024, radius: AUTHORS_RADIUS, widths, rounds: 20, restarts: false };
}

export function designPointNetLk(width: number): PointNetLkConfig {
  return { points: 512, radius: TYPICAL_RADIUS, widths: [width / 2, width, 4 * width], rounds: 20, restarts: true };
}
