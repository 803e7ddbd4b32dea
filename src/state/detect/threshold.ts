import { withThreshold } from "../../core/detection/threshold.ts";
import { type OptionsByJob, setOption, useOptions } from "../options.ts";
import { activeSearch, type Search, useWorkspace } from "../workspace.ts";
import { lowestThreshold } from "./staleness.ts";

const lastShown = new WeakMap<Search, Search>();

/** The user's threshold. It is an option like any other, so moving it is no step to undo. */
export function chosenThreshold({ detect }: OptionsByJob): number | undefined {
  return typeof detect?.threshold === "number" ? detect.threshold : undefined;
}

export function chooseThreshold(threshold: number | undefined): void {
  setOption("detect", "threshold", threshold);
}

/** A search as it is shown and exported. Its peaks keep their places, and it stays one object while the threshold does. */
export function atThreshold(search: Search, chosen: number | undefined): Search {
  const threshold = Math.max(chosen ?? search.result.threshold, lowestThreshold(search.result));
  if (threshold === search.result.threshold) return search;
  const last = lastShown.get(search);
  if (last?.result.threshold === threshold) return last;
  const shown = { ...search, result: withThreshold(search.result, threshold) };
  lastShown.set(search, shown);
  return shown;
}

export function useShownSearch(): Search | undefined {
  const search = useWorkspace(activeSearch);
  const chosen = useOptions(chosenThreshold);
  return search && atThreshold(search, chosen);
}

export function useComparedSearches(): Search[] {
  const searches = useWorkspace(({ comparison }) => comparison?.searches) ?? [];
  const chosen = useOptions(chosenThreshold);
  return searches.map((search) => atThreshold(search, chosen));
}
