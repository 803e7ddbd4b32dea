import * as z from "zod";

const scaleOption = z.number().min(0.25).max(4).optional();

/** The options of a search that only PRISM has. */
export const PRISM_SEARCH_OPTIONS = {
  search: z.enum(["gradient", "branch-and-bound"]).optional().meta({
    title: "Peak search",
    description:
      "PRISM only. gradient, the default, climbs from dense votes. branch-and-bound is slower, and misses no peak",
  }),
  minScale: scaleOption.meta({
    title: "Smallest scale",
    description: "PRISM only. Also look for smaller objects, down to this many times their size in training",
  }),
  maxScale: scaleOption.meta({
    title: "Largest scale",
    description: "PRISM only. Also look for larger objects, up to this many times their size in training",
  }),
};

export type PrismSearchOptions = z.output<z.ZodObject<typeof PRISM_SEARCH_OPTIONS>>;
