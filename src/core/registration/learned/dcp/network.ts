import type { Tensors } from "../../../neural/tensors.ts";
import type { Network } from "../../../neural/weights.ts";
import { type DcpConfig, dcpConfigSchema, dcpLayout, ENCODER, INPUT_WIDTHS } from "./config.ts";

export const DCP: Network<DcpConfig> = {
  id: "dcp",
  title: "DCP",
  config: dcpConfigSchema,
  layout: dcpLayout,
  recognise: authorsConfig,
};

const AUTHORS = { layers: 5, points: 1024, neighbours: 20, heads: 4 };

/** The widths are those of the tensors. The rest is not saved, and is as in the authors' published commands. */
function authorsConfig(tensors: Tensors): DcpConfig | null {
  const names = Object.keys(tensors);
  if (!names.some((name) => name.startsWith("emb_nn."))) return null;
  const widths = Array.from(
    { length: AUTHORS.layers },
    (_, at) => tensors[`emb_nn.conv${at + 1}.weight`]?.shape[0] ?? 1,
  );
  const edgeLayers = tensors["emb_nn.conv1.weight"]?.shape[1] === INPUT_WIDTHS.absolute.point ? 0 : AUTHORS.layers - 1;
  const feedForward = tensors[`${ENCODER}.layers.0.feed_forward.w_1.weight`]?.shape[0] ?? 1;
  return {
    points: AUTHORS.points,
    inputs: "absolute",
    neighbourRanks: [...Array(AUTHORS.neighbours).keys()],
    edgeWidths: widths.slice(0, edgeLayers),
    pointWidths: widths.slice(edgeLayers),
    transformer: names.some((name) => name.startsWith("pointer."))
      ? { heads: AUTHORS.heads, feedForward, attendedPoints: AUTHORS.points }
      : null,
    head: names.some((name) => name.startsWith("head.")) ? "mlp" : "svd",
  };
}

export interface DcpDesign {
  readonly variant: "v1" | "v2";
  readonly embedding: "dgcnn" | "pointnet";
  readonly inputs: DcpConfig["inputs"];
  readonly head: DcpConfig["head"];
  /** Of the embedding. The other layers are in proportion. */
  readonly width: number;
}

/** A network that two cores can train. Its edges thin out with distance, to reach further for the same work. */
export function designDcp({ variant, embedding, inputs, head, width }: DcpDesign): DcpConfig {
  return {
    points: 256,
    inputs,
    neighbourRanks: [1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25],
    edgeWidths: embedding === "dgcnn" ? [width / 2, width / 2] : [],
    pointWidths: [2 * width, 2 * width, width],
    transformer: variant === "v2" ? { heads: 2, feedForward: 2 * width, attendedPoints: 64 } : null,
    head,
  };
}
