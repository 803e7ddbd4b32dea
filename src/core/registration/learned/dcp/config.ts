import * as z from "zod";
import { type NormedLayer, planLinear, planNormedLayers } from "../../../neural/plans.ts";
import type { Layout } from "../../../neural/tensors.ts";

const width = z.int().min(1).max(4096);

export const dcpConfigSchema = z
  .strictObject({
    /** The most keypoints that each cloud is sampled to. */
    points: z.int().min(8).max(4096),
    /**
     * The paper's network reads `absolute` coordinates and points once. With `invariant` inputs it cannot see the pose,
     * and matches in rounds, with a confidence for each point.
     */
    inputs: z.enum(["absolute", "invariant"]),
    /** Which neighbours, by distance, a point has edges to. 0 is the point itself. */
    neighbourRanks: z.array(z.int().min(0).max(255)).min(1).max(64),
    /** Of the layers on each edge. Without any, the embedding is PointNet and not DGCNN. */
    edgeWidths: z.array(width).max(8),
    /** Of the layers on each point. The last is the embedding's. */
    pointWidths: z.array(width).min(1).max(8),
    /** Null in DCP-v1. Only the first `attendedPoints` keypoints are attended to. */
    transformer: z.strictObject({ heads: width, feedForward: width, attendedPoints: width }).nullable(),
    head: z.enum(["svd", "mlp"]),
  })
  .refine(({ inputs, head }) => inputs === "absolute" || head === "svd", {
    path: ["head"],
    message: "the MLP head cannot tell a pose from invariant inputs",
  })
  .refine(({ transformer, pointWidths }) => pointWidths[pointWidths.length - 1] % (transformer?.heads ?? 1) === 0, {
    path: ["transformer"],
    message: "the heads must share the embedding's width evenly",
  });

export type DcpConfig = z.output<typeof dcpConfigSchema>;

export const INPUT_WIDTHS = { absolute: { point: 3, edge: 6 }, invariant: { point: 72, edge: 24 } } as const;

/** The kinds of round, by how far off the pose may still be. The first knows no pose. */
export const ROUNDS = ["blind", "coarse", "medium", "fine"] as const;

export type Round = (typeof ROUNDS)[number];

export const ENCODER = "pointer.model.encoder";
export const DECODER = "pointer.model.decoder";

export function embeddingWidth({ pointWidths }: DcpConfig): number {
  return pointWidths[pointWidths.length - 1];
}

/** Tensors have the names that the paper's authors gave them. */
export function embeddingLayers({ edgeWidths, pointWidths }: DcpConfig): Record<"edges" | "points", NormedLayer[]> {
  const layers = [...edgeWidths, ...pointWidths].map((_, index) => ({
    linear: `emb_nn.conv${index + 1}`,
    norm: `emb_nn.bn${index + 1}`,
  }));
  return { edges: layers.slice(0, edgeWidths.length), points: layers.slice(edgeWidths.length) };
}

/** The paper's DGCNN knows a point by its edges alone. */
export function readsPointInputs({ inputs, edgeWidths }: DcpConfig): boolean {
  return inputs === "invariant" || edgeWidths.length === 0;
}

export const MLP_HEAD_LAYERS: readonly NormedLayer[] = [0, 3, 6].map((index) => ({
  linear: `head.nn.${index}`,
  norm: `head.nn.${index + 1}`,
}));

export function dcpLayout(config: DcpConfig): Layout {
  const layers = embeddingLayers(config);
  const inputs = INPUT_WIDTHS[config.inputs];
  const pooled = config.edgeWidths.reduce((sum, each) => sum + each, readsPointInputs(config) ? inputs.point : 0);
  return {
    ...planNormedLayers(layers.edges, [inputs.edge, ...config.edgeWidths], false),
    ...planNormedLayers(layers.points, [pooled, ...config.pointWidths], false),
    ...(config.transformer && planTransformer(config, config.transformer)),
    ...(config.inputs === "invariant" && planMatcher(embeddingWidth(config))),
    ...(config.head === "mlp" && planMlpHead(embeddingWidth(config))),
  };
}

function planTransformer(config: DcpConfig, { heads, feedForward }: NonNullable<DcpConfig["transformer"]>): Layout {
  const size = embeddingWidth(config);
  const planNorm = (name: string, start = 1): Layout => ({
    [`${name}.a_2`]: { shape: [size], start },
    [`${name}.b_2`]: { shape: [size] },
  });
  const planBlock = (block: string, attentions: readonly string[]): Layout[] => [
    ...attentions.flatMap((attention) =>
      [0, 1, 2, 3].map((map) => planLinear(`${block}.layers.0.${attention}.linears.${map}`, size, size, 0.5)),
    ),
    planLinear(`${block}.layers.0.feed_forward.w_1`, size, feedForward, 2),
    planLinear(`${block}.layers.0.feed_forward.w_2`, feedForward, size, 0.5),
    ...[...attentions, "feed_forward"].map((_, index) => planNorm(`${block}.layers.0.sublayer.${index}.norm`)),
    planNorm(`${block}.norm`),
    config.inputs === "invariant"
      ? {
          [`${block}.layers.0.self_attn.nearness`]: {
            shape: [heads],
            start: Array.from({ length: heads }, (_, head) => 3 - (3 * head) / heads),
          },
        }
      : {},
  ];
  return Object.assign({}, ...planBlock(ENCODER, ["self_attn"]), ...planBlock(DECODER, ["self_attn", "src_attn"]));
}

/** Each holds one number for each of `ROUNDS`. */
export const ROUND_TENSORS = ["matcher.sharpness", "matcher.nearness", "matcher.spacing", "matcher.slack"] as const;

function planMatcher(size: number): Layout {
  const shape = [ROUNDS.length];
  return {
    ...planLinear("matcher.descriptor", size, size),
    ...planLinear("matcher.doubt", size, 1, 0.01),
    ...Object.fromEntries(ROUND_TENSORS.map((name) => [name, { shape }])),
    "matcher.sharpness": { shape, start: 0.5 },
  };
}

function planMlpHead(size: number): Layout {
  const widths = [2, 4, 8].map((divisor) => Math.ceil(size / divisor));
  return {
    ...planNormedLayers(MLP_HEAD_LAYERS, [2 * size, ...widths], true),
    ...planLinear("head.proj_rot", widths[2], 4, 0.01),
    "head.proj_rot.bias": { shape: [4], start: [0, 0, 0, 1] },
    ...planLinear("head.proj_trans", widths[2], 3, 0.01),
  };
}
