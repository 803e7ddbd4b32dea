import { bytesOfDataUrl } from "../formats/data-url.ts";
import type { ShippedName } from "./names.ts";
import type { Weights } from "./weights.ts";
import { decodeWeights } from "./weights-file.ts";

/** Each is built into a script of its own, which loads the same way in Node, a page and another project's bundle. */
const SHIPPED = {
  "dcp-v1": () => import("../../../public/weights/dcp-v1.safetensors?url&inline"),
  "dcp-v2": () => import("../../../public/weights/dcp-v2.safetensors?url&inline"),
  pointnetlk: () => import("../../../public/weights/pointnetlk.safetensors?url&inline"),
  shapenets: () => import("../../../public/weights/shapenets.safetensors?url&inline"),
};

const loaded = new Map<ShippedName, Weights>();

/** Callers share the result, so they must neither change its arrays nor hand them to another thread. */
export async function shippedWeights(name: ShippedName): Promise<Weights> {
  const weights =
    loaded.get(name) ?? (await decodeWeights(name, new Blob([bytesOfDataUrl((await SHIPPED[name]()).default)])));
  loaded.set(name, weights);
  return weights;
}
