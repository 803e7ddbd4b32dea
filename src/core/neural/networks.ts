import { SHAPENETS } from "../completion/network/design.ts";
import { DCP } from "../registration/learned/dcp/network.ts";
import { POINTNETLK } from "../registration/learned/pointnetlk/network.ts";
import type { Network } from "./weights.ts";

/** Every network whose weights can be read. */
export const NETWORKS: readonly Network<unknown>[] = [DCP, POINTNETLK, SHAPENETS];
