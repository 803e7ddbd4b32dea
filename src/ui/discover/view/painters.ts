import { useMemo } from "react";
import type { SegmentedScan } from "../../../core/discovery/types.ts";
import { type Live, useDisplay } from "../../../state/discover/display.ts";
import { type Legend, type Painter, packColor, packHex } from "../../../viewer/content.ts";
import { DISTINCT_COLORS, distinctColor, mixColors } from "../../shared/palette.ts";
import { useTheme } from "../../shared/theme.ts";
import { useResult } from "../use-scans.ts";

/** How far a colour gives way to the view's background. */
const FADING = { background: 0.6, otherClass: 0.75, otherSegment: 0.4 };
const HIDDEN = packColor(0, 0, 0, 0);

/** The result, or the running job's state so far. */
export interface Sorting extends Live {
  readonly names: readonly string[];
  painterOf(scan: SegmentedScan): Painter;
  readonly legend?: Legend;
}

export function useSorting(): Sorting | null {
  const result = useResult();
  const live = useDisplay((display) => display.live);
  const segment = useDisplay((display) => display.segment);
  const topic = useDisplay((display) => display.topic);
  const showsBackground = useDisplay((display) => display.showsBackground);
  const showsPointTopics = useDisplay((display) => display.showsPointTopics);
  const theme = useTheme();
  return useMemo(() => {
    const shown = live ?? result;
    if (!shown) return null;
    const { segments, topicOfSegment, topics = 0 } = shown;
    const done = live ? null : result;
    const names = done?.classes.names ?? Array.from({ length: topics }, (_, other) => `Class ${other + 1}`);
    const faded = (color: string, share: number): string => mixColors(color, theme.background, share);
    const backgroundColor = faded(theme.cloud, FADING.background);
    const background = showsBackground ? packHex(backgroundColor) : HIDDEN;

    // A colour for each class and one for no class yet, then the same again for the segments that are not singled out.
    const colors = [...names.map((_, other) => distinctColor(other)), theme.mutedText];
    const fading = topic === null ? FADING.otherSegment : FADING.otherClass;
    const table = Uint32Array.from([...colors, ...colors.map((color) => faded(color, fading))], (hex) => packHex(hex));
    const isSingledOut = (other: number): boolean =>
      !done || (topic === null ? (segment ?? other) === other : topicOfSegment?.[other] === topic);
    const offsets = Uint8Array.from(segments, (_, other) => (isSingledOut(other) ? 0 : colors.length));
    const byKeypoint = showsPointTopics && done ? done.lda.topicOfKeypoint : null;
    const keypoints = done?.classes.recipe.keypoints ?? 0;
    const painterOf =
      ({ segmentOfPoint, keypointOfPoint }: SegmentedScan): Painter =>
      (point) => {
        const own = segmentOfPoint[point];
        if (own < 0) return background;
        const ownTopic = byKeypoint ? byKeypoint[own * keypoints + keypointOfPoint[point]] : topicOfSegment?.[own];
        return table[offsets[own] + (ownTopic ?? topics)];
      };

    const swatches = names.slice(0, DISTINCT_COLORS).map((text, other) => ({ text, color: colors[other] }));
    const more = topics > DISTINCT_COLORS ? ` (${DISTINCT_COLORS} of ${topics})` : "";
    if (showsBackground && !shown.segmented) swatches.push({ text: "Background", color: backgroundColor });
    const legend = topics > 0 ? { title: (byKeypoint ? "Topic of each point" : "Class") + more, swatches } : undefined;
    return { ...shown, names, painterOf, legend };
  }, [result, live, segment, topic, showsBackground, showsPointTopics, theme]);
}
