import { useEffect, useState } from "react";
import type { Axis } from "../../core/cloud/cloud.ts";
import type { ScoreSlice, SearchResult } from "../../core/detection/types.ts";
import { enqueue } from "../activity.ts";
import type { Search } from "../workspace.ts";

/** A class, and the plane on which its score is wanted. */
export interface SlicePlane {
  readonly className: string;
  readonly axis: Axis;
  /** In the file's coordinates. */
  readonly at: number;
}

export interface Sliced extends SlicePlane {
  readonly slice: ScoreSlice;
  readonly of: SearchResult["votes"];
}

/** The latest slice that has been worked out. While a slider is dragged, the places that it has passed are skipped. */
export function useSlice(search: Search | undefined, plane: SlicePlane | undefined): Sliced | undefined {
  const [sliced, setSliced] = useState<Sliced>();
  const model = search?.model.model;
  const { origin, keypoints, votes, features } = search?.result ?? {};
  const { className, axis, at } = plane ?? {};
  useEffect(() => {
    if (!model || !origin || !keypoints || !votes) return;
    const classIndex = model.classes.findIndex(({ name }) => name === className);
    if (className === undefined || axis === undefined || at === undefined || classIndex < 0) return;
    let isWanted = true;
    enqueue(async (work) => {
      if (!isWanted) return;
      const input = { model, result: { origin, keypoints, votes, features }, classIndex };
      const { result: slice } = await work.run("scoreSlice", input, { axis, at });
      setSliced({ className, axis, at, slice, of: votes });
    });
    return () => {
      isWanted = false;
    };
  }, [model, origin, keypoints, votes, features, className, axis, at]);
  return plane && sliced?.of === votes ? sliced : undefined;
}
