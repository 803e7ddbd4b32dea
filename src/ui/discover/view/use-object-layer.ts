import { useMemo } from "react";
import { quantile } from "../../../core/arrays.ts";
import { add, subtract } from "../../../core/cloud/cloud.ts";
import { selectTopic, useDisplay } from "../../../state/discover/display.ts";
import type { CloudEntry } from "../../../state/workspace.ts";
import { type Label, packHex } from "../../../viewer/content.ts";
import type { UpDirection } from "../../../viewer/up-direction.ts";
import { useTheme } from "../../shared/theme.ts";
import { cloudLayer, radiusOf } from "../../viewport/look.ts";
import { type Arrangement, arrange, sampleObjects } from "./arrange.ts";
import type { Sorting } from "./painters.ts";
import { stageFor } from "./stage.ts";
import type { Drawing } from "./use-scan-layers.ts";

/** Clouds that are one object each, at their true sizes in a block a class. As one layer, hundreds draw as fast as one. */
export function useObjectLayer(entries: readonly CloudEntry[], sorting: Sorting | null, up: UpDirection): Drawing {
  const { cloud: plain } = useTheme();
  const stage = useMemo(() => stageFor(up), [up]);
  const { samples, diameter, largest } = useMemo(() => {
    const samples = sampleObjects(
      entries.map(({ cloud }) => cloud),
      stage,
    );
    const diameters = entries.map(
      (entry, object) => cloudLayer(entry, "").diameter * Math.sqrt(entry.cloud.count / samples[object].points.length),
    );
    const largest = entries.reduce((most, entry) => Math.max(most, radiusOf(entry)), 0);
    return { samples, diameter: quantile(diameters, 0.5), largest };
  }, [entries, stage]);
  const { inputs, topicOfSegment, topics = 0 } = sorting?.segmented ? sorting : {};
  // A cloud's scan and its segment have the same number.
  const segments = useMemo(() => {
    const scanOf = new Map(inputs?.map(({ id }, scan) => [id, scan]));
    return entries.map(({ id }) => scanOf.get(id) ?? -1);
  }, [entries, inputs]);
  const arranged = useMemo(() => {
    const groups = segments.map((segment) => topicOfSegment?.[segment] ?? topics);
    return samples.length > 0 ? arrange(samples, groups, stage) : null;
  }, [samples, segments, topicOfSegment, topics, stage]);

  return useMemo((): Drawing => {
    if (!arranged) return { clouds: [], labels: [], segmentAt: () => undefined, centerOf: () => undefined };
    const { positions, objectOfPoint, indexOfPoint, origins, captions, radius } = arranged;
    const painters = segments.map((segment, object) => {
      const color = packHex(entries[object].color ?? plain);
      return sorting && segment >= 0 ? sorting.painterOf(sorting.scans[segment]) : () => color;
    });
    const layer = {
      id: "objects",
      positions,
      origin: [0, 0, 0] as const,
      paint: (point: number) => painters[objectOfPoint[point]](indexOfPoint[point]),
      diameter,
      sphere: { center: [0, 0, 0] as const, radius: radius + 2 * largest },
    };
    const caption = ({ group, count, position }: Arrangement["captions"][number]): Label => ({
      id: `caption ${group}`,
      text: `${sorting?.names[group] ?? "Not sorted"} · ${count}`,
      position,
      onPress: group < topics ? () => selectTopic(useDisplay.getState().topic === group ? null : group) : undefined,
    });
    return {
      clouds: [layer],
      labels: topics > 0 ? captions.map(caption) : [],
      segmentAt({ index }) {
        const segment = segments[objectOfPoint[index]];
        return segment < 0 ? undefined : segment;
      },
      centerOf(segment) {
        const object = segments.indexOf(segment);
        if (!sorting || object < 0) return undefined;
        return add(subtract(sorting.segments[segment].center, entries[object].cloud.origin), origins[object]);
      },
    };
  }, [arranged, entries, diameter, largest, segments, sorting, topics, plain]);
}
