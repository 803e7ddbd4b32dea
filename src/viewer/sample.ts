import { Vector3 } from "three";
import { spreadIndices } from "../core/arrays.ts";
import type { PlacedPoints } from "./content.ts";
import { worldFromLayer } from "./layer-matrix.ts";

const SAMPLE_SIZE = 2000;
/** The share of a sample, at each end, that may be stray points. */
const STRAY_SHARE = 0.001;

/** Points at even steps through x, y, z triples: enough to judge a cloud's shape, whatever its size. */
export function samplePoints(positions: Float32Array, limit = SAMPLE_SIZE): Vector3[] {
  return Array.from(spreadIndices(positions.length / 3, limit), (i) => new Vector3().fromArray(positions, 3 * i));
}

/** About `limit` points in all, where they are drawn. */
export function sampleLayers(layers: readonly PlacedPoints[], limit = SAMPLE_SIZE): Vector3[] {
  return layers.flatMap((layer) => {
    const matrix = worldFromLayer(layer);
    const share = Math.ceil(limit / layers.length);
    return samplePoints(layer.positions, share).map((point) => point.applyMatrix4(matrix));
  });
}

/** The lowest and highest value, leaving out a few strays at each end. */
export function bulkRange(values: ArrayLike<number>, strayShare = STRAY_SHARE): [low: number, high: number] {
  const sorted = Float64Array.from(values).sort();
  const margin = Math.floor(sorted.length * strayShare);
  return [sorted[margin], sorted[sorted.length - 1 - margin]];
}
