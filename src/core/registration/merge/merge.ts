import type { Cloud } from "../../cloud/cloud.ts";
import type { Context } from "../../context.ts";
import type { Merge, RegistrationOptions } from "../types.ts";
export async function mergeScans(
  _i: readonly Cloud[],
  _o: Pick<RegistrationOptions, "voxel" | "up" | "seed">,
  _c: Context,
): Promise<Merge> {
  throw new Error("being written");
}
