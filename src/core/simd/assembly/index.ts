// AssemblyScript. Arguments of type `usize` are byte addresses in the scratch memory; `../kernels.ts` gives the contracts.
export { keepNearestRows } from "./distances";
export { blendHistograms, pairHistogram } from "./histograms";
export { selectWithin } from "./select";

export function scratchStart(): usize {
  return (__heap_base + 15) & ~15;
}
