import { numpy as np } from "@jax-js/jax";
import type { Arrays } from "../../../neural/device.ts";
import { normedLayer, squaredDistances } from "../../../neural/layers.ts";
import type { Sides } from "../../surface.ts";
import { type DcpConfig, embeddingLayers, readsPointInputs } from "./config.ts";
import { attendToOther } from "./transformer.ts";

/** Φ of the paper, [cloud, point, width], from the stacked `embeddingInputs` of all sources and then all targets. */
export function embed(config: DcpConfig, weights: Arrays, inputs: Arrays): np.Array {
  const features = embedAlone(config, weights, inputs);
  const { transformer } = config;
  // Without a Transformer, the authors' code adds the features to themselves.
  if (!transformer) return features.mul(2);
  const attended = Math.min(features.shape[1], transformer.attendedPoints);
  const gaps =
    config.inputs === "invariant"
      ? squaredDistances(inputs.keypoints.ref, inputs.keypoints.ref.slice([], [0, attended]))
      : undefined;
  const own = { features: features.ref, squaredDistances: gaps?.ref };
  const other = { features: swapSides(features.ref), squaredDistances: gaps && swapSides(gaps) };
  return features.add(attendToOther(weights, transformer, own, other));
}

/** Each edge layer feeds the next, and gives each point the greatest value over its edges. */
function embedAlone(config: DcpConfig, weights: Arrays, inputs: Arrays): np.Array {
  const layers = embeddingLayers(config);
  const parts = readsPointInputs(config) ? [inputs.points.ref] : [];
  let edges = inputs.edges?.ref;
  for (const layer of layers.edges) {
    edges = normedLayer(weights, layer, edges);
    parts.push(edges.ref.max(1));
  }
  return layers.points.reduce((x, layer) => normedLayer(weights, layer, x), np.concatenate(parts, -1));
}

export function splitSides(stacked: np.Array): Sides<np.Array> {
  const [source, target] = np.split(stacked, 2);
  return { source, target };
}

function swapSides(stacked: np.Array): np.Array {
  const { source, target } = splitSides(stacked);
  return np.concatenate([target, source]);
}
