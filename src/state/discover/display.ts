import { create } from "zustand";
import type { Sampling } from "../../core/discovery/types.ts";
import { useWorkspace } from "../workspace.ts";
import type { Discovered } from "./discoveries.ts";

/** What is known while the job runs. The classes come with the sampler's first round. */
export interface Live extends Pick<Discovered, "inputs" | "segmented" | "scans" | "segments"> {
  readonly topics?: number;
  readonly topicOfSegment?: readonly number[];
  readonly sampling?: Sampling;
}

export type Sheet = "objects" | "images" | "sampler" | "clustering" | "labels";

/** How the Discover task's result is looked at, and what is under way. None of it is kept. */
export interface Display {
  readonly live: Live | null;
  /** What the view and the results single out: at most one of the two. */
  readonly segment: number | null;
  readonly topic: number | null;
  /** The cloud that the view shows alone. Null shows all. */
  readonly aloneId: string | null;
  readonly showsBackground: boolean;
  readonly showsPointTopics: boolean;
  /** Of the results under the viewer. */
  readonly sheet: Sheet;
}

const NOTHING_SELECTED = { segment: null, topic: null };

export const useDisplay = create<Display>(() => ({
  ...NOTHING_SELECTED,
  live: null,
  aloneId: null,
  showsBackground: true,
  showsPointTopics: false,
  sheet: "objects",
}));

useWorkspace.subscribe(({ discoveries: now }, { discoveries: before }) => {
  if (now.result?.segments !== before.result?.segments) useDisplay.setState(NOTHING_SELECTED);
  if (now.untickedIds !== before.untickedIds) useDisplay.setState({ aloneId: null });
});

/** A view of one cloud turns to the segment's. */
export function selectSegment(segment: number | null): void {
  const { result } = useWorkspace.getState().discoveries;
  const cloudId = result && segment !== null ? result.inputs[result.segments[segment].scan].id : null;
  useDisplay.setState(({ aloneId }) => ({ segment, topic: null, aloneId: aloneId && (cloudId ?? aloneId) }));
}

export function selectTopic(topic: number | null): void {
  useDisplay.setState({ segment: null, topic });
}

/** A cloud that is one object is selected too. */
export function showAlone(aloneId: string | null): void {
  const { result } = useWorkspace.getState().discoveries;
  const scan = result?.segmented ? result.inputs.findIndex(({ id }) => id === aloneId) : -1;
  useDisplay.setState(scan < 0 ? { aloneId } : { aloneId, segment: scan, topic: null });
}

/** Lets go of what is singled out, or else shows all the clouds again. */
export function widenDisplay(): void {
  useDisplay.setState(({ segment, topic }) => ((segment ?? topic) === null ? { aloneId: null } : NOTHING_SELECTED));
}
