import { measureAblations } from "./ablations.ts";
import { measureHardPairs, measureLearnedOnScans } from "./hard.ts";
import {
  measureLearnedTimes,
  measureNoise,
  measureRefinement,
  measureUnseenClasses,
  measureUnseenShapes,
} from "./paper.ts";

export const LEARNED_SECTIONS = {
  "unseen-shapes": measureUnseenShapes,
  "unseen-categories": measureUnseenClasses,
  noise: measureNoise,
  "then-icp": measureRefinement,
  "learned-times": measureLearnedTimes,
  "hard-pairs": measureHardPairs,
  "learned-scans": measureLearnedOnScans,
  ablations: measureAblations,
};
