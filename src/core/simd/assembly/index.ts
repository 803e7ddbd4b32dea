// AssemblyScript. Arguments of type `usize` are addresses in the scratch memory; `../kernels.ts` has the contracts.
export { linkCompatible, narrowToBestPartner } from "./compatibility";
export { keepNearestRows } from "./distances";
export { blendHistograms, pairHistogram } from "./fpfh";
export { kthAboveZero, meanNearestDistance } from "./k-nearest";
export { layoutHistogram } from "./layout";
export { findNearestSlots } from "./nearest";
export { dotWithRows } from "./products";
export { chooseLinks, gatherNearBox, selectWithin } from "./select";

export function scratchStart(): usize {
  return (__heap_base + 15) & ~15;
}
export { sumMoments } from "./moments";
export { shellHistogram } from "./shells";
