import { useMemo } from "react";
import { add, subtract } from "../../core/cloud/cloud.ts";
import { selectPeak, useSelection } from "../../state/selection.ts";
import { activeSearch, findCloud, useWorkspace } from "../../state/workspace.ts";
import type { CloudLayer, Content, Label, Legend } from "../../viewer/content.ts";
import { formatScore } from "../shared/format.ts";
import { classColors } from "../shared/palette.ts";
import { useTheme } from "../shared/theme.ts";
import { sampleRamp } from "../viewport/coloring.ts";
import { usePointMarker } from "../viewport/point-marker.ts";
import { markedPeaks, STATUS_TEXT } from "./peaks.ts";
import { keypointVoteLayers, voteDots, voterLayers } from "./vote-layers.ts";

type Annotations = Pick<Content, "overlays" | "labels" | "legends">;

const NONE: Annotations = { overlays: [], labels: [], legends: [] };
const VOTE_OPACITY_UNDER_SELECTION = 0.2;

/** What detection draws over the visible clouds. */
export function useAnnotations(layers: readonly CloudLayer[]): Annotations {
  const result = useResultAnnotations(layers);
  const point = usePointAnnotations(layers);
  return {
    overlays: [...result.overlays, ...point.overlays],
    labels: [...result.labels, ...point.labels],
    legends: [...result.legends, ...point.legends],
  };
}

/** The scene's votes and peaks, and the voters of the selected peak. */
function useResultAnnotations(layers: readonly CloudLayer[]): Annotations {
  const workspace = useWorkspace();
  const { classIndex, peak: selected, leastStrength, point } = useSelection();
  const { voteRamp, highlight } = useTheme();
  const search = activeSearch(workspace);
  const result = search?.result;
  const votes = useMemo(
    () => result && voteDots(result.overview, classIndex, leastStrength, voteRamp),
    [result, classIndex, leastStrength, voteRamp],
  );
  const voters = useMemo(
    () =>
      search && selected ? voterLayers(search.result, selected, highlight, search.model.model.settings.voxel) : [],
    [search, selected, highlight],
  );
  const origin = layers.find(({ id }) => id === workspace.sceneId)?.origin;
  if (!search || !result?.votes.count || !votes || !origin) return NONE;

  const classColor = classColors(workspace);
  const labels = markedPeaks(result.peaks, classIndex, selected).map((peak): Label => {
    const isFound = peak.status === "found";
    return {
      id: `peak ${result.peaks.indexOf(peak)}`,
      text: `${peak.class} ${formatScore(peak.score)}${isFound ? "" : ` · ${STATUS_TEXT[peak.status].toLowerCase()}`}`,
      position: add(origin, subtract(peak.center, result.origin)),
      marker: { color: classColor(peak.class), hollow: !isFound, selected: peak === selected },
      onPress: () => selectPeak(peak === selected ? null : peak),
    };
  });
  const className = classIndex === null ? "all classes" : search.model.model.classes[classIndex].name;
  const legends: Legend[] = [
    {
      title: `Vote strength: ${className}`,
      ramp: sampleRamp(voteRamp),
      low: "0",
      high: formatScore(result.overview.top),
    },
  ];
  if (selected) {
    legends.push({ title: "Selected peak", swatches: [{ color: highlight, text: "Keypoints that voted" }] });
  }
  const opacity = point || selected ? VOTE_OPACITY_UNDER_SELECTION : 1;
  return { overlays: [{ ...votes, opacity }, ...voters].map((overlay) => ({ ...overlay, origin })), labels, legends };
}

/** The selected point, and where it votes. */
function usePointAnnotations(layers: readonly CloudLayer[]): Annotations {
  const workspace = useWorkspace();
  const point = useSelection((selection) => selection.point);
  const marker = usePointMarker(layers);
  const entry = findCloud(workspace, point?.cloudId);
  const origin = layers.find(({ id }) => id === entry?.id)?.origin;
  if (!point || !entry || !origin) return NONE;

  const search = workspace.searches[entry.id];
  const classColor = classColors(workspace);
  const votes = search
    ? keypointVoteLayers(
        search.result,
        search.result.keypoints.keypointOfPoint[point.index],
        search.model.model.classes.map(({ name }) => classColor(name)),
      )
    : [];
  return { ...NONE, overlays: [...votes.map((overlay) => ({ ...overlay, origin })), ...marker] };
}
