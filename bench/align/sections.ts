import { measureBunnyMerge } from "./bunny.ts";
import { measureGoIcp } from "./go-icp.ts";
import { measureLargePair } from "./large.ts";
import { measureGicp, measureTimes } from "./times.ts";
import { measureUnrelated } from "./unrelated.ts";
import { measureUtm } from "./utm.ts";
import { measureVerdicts } from "./verdicts.ts";

/** Each runs the built command, with no options but those that its table names. */
export const ALIGNMENT_SECTIONS = {
  pairs: measureVerdicts,
  unrelated: measureUnrelated,
  times: measureTimes,
  gicp: measureGicp,
  "go-icp": measureGoIcp,
  bunny: measureBunnyMerge,
  large: measureLargePair,
  utm: measureUtm,
};
