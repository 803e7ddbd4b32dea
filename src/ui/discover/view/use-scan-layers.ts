import { useMemo } from "react";
import { AXES, add, scale, subtract, type Vec3 } from "../../../core/cloud/cloud.ts";
import { axisDirection } from "../../../core/cloud/moves.ts";
import type { Segment } from "../../../core/discovery/types.ts";
import type { CloudEntry } from "../../../state/workspace.ts";
import type { CloudLayer, Label, PickedPoint } from "../../../viewer/content.ts";
import type { UpDirection } from "../../../viewer/up-direction.ts";
import { useTheme } from "../../shared/theme.ts";
import { cloudLayer } from "../../viewport/look.ts";
import { flowToFit } from "./flow.ts";
import type { Sorting } from "./painters.ts";
import { measureOnStage, pointOnStage, stageFor } from "./stage.ts";

/** Clouds as they are drawn, and the way between them and the segments. */
export interface Drawing {
  readonly clouds: readonly CloudLayer[];
  /** What the camera frames by itself, if not the clouds. */
  readonly framed?: readonly CloudLayer[];
  readonly labels: readonly Label[];
  segmentAt(point: PickedPoint): number | undefined;
  centerOf(segment: number): Vec3 | undefined;
}

/** Of all the scans together. */
const SAMPLED_POINTS = 6000;

/** The ends of three diameters of each segment, about `origin`. */
function pointsAround(segments: readonly Segment[], origin: Vec3): Float32Array {
  const directions = AXES.flatMap((axis) => [-0.5, 0.5].map((half) => scale(axisDirection(axis), half)));
  return Float32Array.from(
    segments.flatMap(({ center, size }) =>
      directions.flatMap((direction) => add(subtract(center, origin), scale(direction, size))),
    ),
  );
}

/** Whole scans, side by side if there are several. Of a lone one, the camera frames the objects. */
export function useScanLayers(entries: readonly CloudEntry[], sorting: Sorting | null, up: UpDirection): Drawing {
  const { cloud: plain } = useTheme();
  const places = useMemo(() => {
    if (entries.length < 2) return null;
    const stage = stageFor(up, true);
    const sample = Math.ceil(SAMPLED_POINTS / entries.length) + 50;
    const boxes = entries.map(({ cloud }) => measureOnStage(cloud.positions, stage, sample, "scene"));
    return flowToFit(boxes).feet.map((place, index) => {
      const foot = pointOnStage(stage, place);
      return { foot, origin: subtract(foot, boxes[index].foot) };
    });
  }, [entries, up]);

  const { inputs, segments } = sorting?.segmented === false ? sorting : {};
  const framed = useMemo(() => {
    if (entries.length !== 1) return undefined;
    const [entry] = entries;
    const own = segments?.filter(({ scan }) => inputs?.[scan].id === entry.id) ?? [];
    return own.length > 0
      ? [{ ...cloudLayer(entry, ""), positions: pointsAround(own, entry.cloud.origin) }]
      : undefined;
  }, [entries, inputs, segments]);

  return useMemo(() => {
    const scanOf = new Map(sorting?.inputs.map(({ id }, scan) => [id, sorting.scans[scan]]));
    const clouds = entries.map((entry, index) => {
      const scan = scanOf.get(entry.id);
      const layer = cloudLayer(entry, sorting && scan ? sorting.painterOf(scan) : (entry.color ?? plain));
      return places ? { ...layer, origin: places[index].origin } : layer;
    });
    return {
      clouds,
      framed,
      labels: (places ?? []).map(({ foot }, index) => {
        const { id, cloud } = entries[index];
        return { id: `caption ${id}`, text: cloud.name, position: foot };
      }),
      segmentAt({ layerId, index }) {
        const segment = scanOf.get(layerId)?.segmentOfPoint[index] ?? -1;
        return segment < 0 ? undefined : segment;
      },
      centerOf(segment) {
        const own = sorting?.segments[segment];
        const index = entries.findIndex(({ id }) => own && id === sorting.inputs[own.scan].id);
        if (!own || index < 0) return undefined;
        return add(subtract(own.center, entries[index].cloud.origin), clouds[index].origin);
      },
    };
  }, [entries, places, framed, sorting, plain]);
}
