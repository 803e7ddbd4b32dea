import { useMemo } from "react";
import { gatherRows, groupByKey, membersOf, quantile, spreadIndices } from "../../../core/arrays.ts";
import { add, subtract, type Vec3 } from "../../../core/cloud/cloud.ts";
import { selectTopic, useDisplay } from "../../../state/discover/display.ts";
import type { CloudEntry } from "../../../state/workspace.ts";
import { type Label, packHex } from "../../../viewer/content.ts";
import type { UpDirection } from "../../../viewer/up-direction.ts";
import { useTheme } from "../../shared/theme.ts";
import { cloudLayer, radiusOf } from "../../viewport/look.ts";
import { flowGroups } from "./flow.ts";
import type { Sorting } from "./painters.ts";
import { measureOnStage, pointOnStage, type Stage, type Standing, stageFor } from "./stage.ts";
import type { Drawing } from "./use-scan-layers.ts";

/** Of all the objects together. An object that is shown alone has all its points. */
const DRAWN_POINTS = 300_000;
const MEASURED_POINTS = 200;

interface Sample {
  /** Indices into the cloud. */
  readonly points: Uint32Array;
  readonly positions: Float32Array;
  readonly box: Standing;
}

interface Arrangement {
  readonly positions: Float32Array;
  /** Of each drawn point: its object, and its index there. */
  readonly objectOfPoint: Uint32Array;
  readonly indexOfPoint: Uint32Array;
  /** Where each object's origin has gone. */
  readonly origins: readonly Vec3[];
  readonly captions: readonly { readonly group: number; readonly count: number; readonly position: Vec3 }[];
  readonly radius: number;
}

function arrange(samples: readonly Sample[], groupOf: readonly number[], stage: Stage): Arrangement {
  const groupCount = groupOf.reduce((most, group) => Math.max(most, group + 1), 0);
  const grouping = groupByKey(groupOf, groupCount);
  const groups = Array.from({ length: groupCount }, (_, group) => ({
    group,
    // Lines of like height waste least room.
    objects: [...membersOf(grouping, group)].sort((a, b) => samples[b].box.height - samples[a].box.height),
  })).filter(({ objects }) => objects.length > 0);
  const layout = flowGroups(groups.map(({ objects }) => objects.map((object) => samples[object].box)));

  const total = samples.reduce((sum, { points }) => sum + points.length, 0);
  const [objectOfPoint, indexOfPoint] = [new Uint32Array(total), new Uint32Array(total)];
  const positions = new Float32Array(3 * total);
  const origins = new Array<Vec3>(samples.length);
  let start = 0;
  for (const [index, { objects }] of groups.entries()) {
    for (const [member, object] of objects.entries()) {
      const sample = samples[object];
      origins[object] = subtract(pointOnStage(stage, layout.groups[index].feet[member]), sample.box.foot);
      copyShifted(sample.positions, origins[object], positions.subarray(3 * start));
      objectOfPoint.fill(object, start, start + sample.points.length);
      indexOfPoint.set(sample.points, start);
      start += sample.points.length;
    }
  }
  const captions = groups.map(({ group, objects }, index) => ({
    group,
    count: objects.length,
    position: pointOnStage(stage, layout.groups[index].caption),
  }));
  return { positions, objectOfPoint, indexOfPoint, origins, captions, radius: Math.hypot(layout.width, layout.height) };
}

function copyShifted(from: Float32Array, [x, y, z]: Vec3, to: Float32Array): void {
  for (let at = 0; at < from.length; at += 3) {
    to[at] = from[at] + x;
    to[at + 1] = from[at + 1] + y;
    to[at + 2] = from[at + 2] + z;
  }
}

/** Clouds that are one object each, at their true sizes in a block a class. As one layer, hundreds draw as fast as one. */
export function useObjectLayer(entries: readonly CloudEntry[], sorting: Sorting | null, up: UpDirection): Drawing {
  const { cloud: plain } = useTheme();
  const stage = useMemo(() => stageFor(up), [up]);
  const samples = useMemo(
    () =>
      entries.map(({ cloud }): Sample => {
        const points = spreadIndices(cloud.count, Math.ceil(DRAWN_POINTS / entries.length));
        const positions = gatherRows(cloud.positions, 3, points);
        return { points, positions, box: measureOnStage(positions, stage, MEASURED_POINTS) };
      }),
    [entries, stage],
  );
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
    const diameters = entries.map(
      (entry, object) =>
        cloudLayer(entry, plain).diameter * Math.sqrt(entry.cloud.count / samples[object].points.length),
    );
    const largest = entries.reduce((most, entry) => Math.max(most, radiusOf(entry)), 0);
    const layer = {
      id: "objects",
      positions,
      origin: [0, 0, 0] as const,
      paint: (point: number) => painters[objectOfPoint[point]](indexOfPoint[point]),
      diameter: quantile(diameters, 0.5),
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
  }, [arranged, entries, samples, segments, sorting, topics, plain]);
}
