import { Matrix4 } from "three";
import { IDENTITY } from "../core/cloud/rigid.ts";
import type { Layer } from "./content.ts";

/** Takes a layer's `positions` to where they are drawn. It is in float64, so large origins and shifts cancel. */
export function worldFromLayer({ origin, pose = IDENTITY }: Pick<Layer, "origin" | "pose">): Matrix4 {
  return new Matrix4()
    .fromArray(pose.flat())
    .transpose()
    .multiply(new Matrix4().makeTranslation(...origin));
}
