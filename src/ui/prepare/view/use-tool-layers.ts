import { useMemo } from "react";
import { add, scale } from "../../../core/cloud/cloud.ts";
import { counted } from "../../../core/text.ts";
import { useDrafts } from "../../../state/prepare/drafts.ts";
import { useTool } from "../../../state/prepare/tools.ts";
import { useSelection } from "../../../state/selection.ts";
import { type CloudEntry, findCloud, useWorkspace } from "../../../state/workspace.ts";
import type { Content, Label, OverlayLayer } from "../../../viewer/content.ts";
import { cornersOf, edgesBetween } from "../../shared/box/box.ts";
import { formatNumber } from "../../shared/format.ts";
import { boldLines, thinLines } from "../../shared/shapes.ts";
import { useTheme } from "../../shared/theme.ts";
import { legsBetween, measuredPoints } from "../measurement.ts";
import { useBox } from "../region.ts";
import { useInspection } from "../tools/inspect-tool.tsx";
import { useOutliers } from "../tools/outliers-tool.tsx";
import { boundsOfEntries } from "../use-chosen.ts";
import { inspectionLayers } from "./inspection-layers.ts";

type Annotations = Partial<Pick<Content, "overlays" | "labels" | "legends" | "veil">>;

const VEIL_UNDER_NEIGHBOURS = 0.35;

/** What the open tool draws over the clouds. */
export function useToolLayers(chosen: readonly CloudEntry[]): Annotations {
  const tool = useTool();
  const theme = useTheme();
  const { shape, pose } = useDrafts();
  const box = useBox(chosen);
  const byTool = { outliers: useOutlierDots(chosen), measure: useMeasurement(), inspect: useInspected() };
  if (tool === "outliers" || tool === "measure" || tool === "inspect") return byTool[tool];
  const outline = tool === "crop" && shape === "box" ? box : pose && boundsOfEntries(chosen);
  if (!outline || ![...outline.min, ...outline.max].every(Number.isFinite)) return {};
  return { overlays: [thinLines("box", edgesBetween(cornersOf(outline)), pose ? theme.mutedText : theme.highlight)] };
}

function useOutlierDots(chosen: readonly CloudEntry[]): Annotations {
  const outliers = useOutliers(chosen);
  const showsRemoved = useDrafts((drafts) => drafts.showsRemoved);
  const { danger } = useTheme();
  if (!outliers || (outliers.isRemoved && !showsRemoved)) return {};
  const { isRemoved, found } = outliers;
  const count = found.reduce((sum, cloud) => sum + cloud.count, 0);
  const look = { shape: "dots", paint: danger, pixels: isRemoved ? 3 : 6, opacity: isRemoved ? 0.6 : 1 } as const;
  return {
    overlays: found.map(
      ({ cloudId, positions, origin }): OverlayLayer => ({ ...look, id: `outliers ${cloudId}`, positions, origin }),
    ),
    legends: [
      { title: isRemoved ? "Removed" : "Outliers", swatches: [{ color: danger, text: counted(count, "point") }] },
    ],
  };
}

function useMeasurement(): Annotations {
  const measured = useDrafts((drafts) => drafts.measured);
  const workspace = useWorkspace();
  const { highlight, background, text } = useTheme();
  return useMemo(() => {
    const points = measuredPoints(workspace, measured);
    const legs = legsBetween(points);
    const ends = points.map(
      (position, index): Label => ({
        id: `end ${index}`,
        text: String(index + 1),
        position,
        marker: { color: highlight },
      }),
    );
    const lengths = legs.map(
      ({ from, to, distance }, index): Label => ({
        id: `leg ${index}`,
        text: formatNumber(distance, 5),
        position: scale(add(from, to), 0.5),
        marker: { color: text },
      }),
    );
    const segments = legs.map(({ from, to }) => [from, to] as const);
    return {
      overlays: legs.length > 0 ? boldLines("legs", segments, highlight, background) : [],
      labels: [...lengths, ...ends],
    };
  }, [workspace, measured, highlight, background, text]);
}

function useInspected(): Annotations {
  const point = useSelection((selection) => selection.point);
  const cloud = useWorkspace((workspace) => findCloud(workspace, point?.cloudId)?.cloud);
  const inspection = useInspection();
  const theme = useTheme();
  return useMemo(
    () =>
      point && cloud && typeof inspection === "object"
        ? { overlays: inspectionLayers(cloud, point.index, inspection, theme), veil: VEIL_UNDER_NEIGHBOURS }
        : {},
    [point, cloud, inspection, theme],
  );
}
