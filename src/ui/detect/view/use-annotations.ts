import { useMemo } from "react";
import { add, subtract } from "../../../core/cloud/cloud.ts";
import type { Peak } from "../../../core/detection/types.ts";
import { useDetectDisplay } from "../../../state/detect/display.ts";
import { hasSupport } from "../../../state/detect/export.ts";
import type { SlicePlane } from "../../../state/detect/slice.ts";
import { type Selection, useSelection } from "../../../state/selection.ts";
import { findCloud, type Search, useWorkspace } from "../../../state/workspace.ts";
import {
  type CloudLayer,
  type Content,
  type Label,
  marking,
  type OverlayLayer,
  type Paint,
  type Swatch,
} from "../../../viewer/content.ts";
import { formatScore } from "../../shared/format.ts";
import { classColors } from "../../shared/palette.ts";
import { useTheme } from "../../shared/theme.ts";
import { usePointMarker } from "../../viewport/point-marker.ts";
import { markedPeaks, STATUS_TEXT } from "../peaks.ts";
import { boxStrokes, posedDots, supportTest } from "./object-layers.ts";
import { useEvidence } from "./use-evidence.ts";
import { type CloudOverlay, keypointVoteLayers, voterLayers } from "./vote-layers.ts";

type Annotations = Pick<Content, "overlays" | "labels" | "legends" | "veil"> & {
  /** The scene's, with the selected peak's points marked. */
  readonly paint?: Paint;
};

export interface Annotated extends Pick<Selection, "classIndex" | "peak"> {
  readonly search: Search | undefined;
  /** The scene, if it is in view. */
  readonly layer: CloudLayer | undefined;
  readonly plane: SlicePlane | undefined;
  /** Without it, markers cannot be pressed. */
  readonly onSelect?: (peak: number | null) => void;
}

const VOTE_OPACITY_UNDER_SELECTION = 0.2;
const VEIL_UNDER_VOTES = 0.2;
const MOST_BOXES = 300;
/** In CSS pixels. */
const BOX_WIDTH = { plain: 1.5, selected: 2.5 };

/** A search's boxes, markers and evidence, and all about the selected peak. */
export function useResultAnnotations({ search, layer, plane, classIndex, peak, onSelect }: Annotated): Annotations {
  const classColor = classColors(useWorkspace());
  const hasPoint = useSelection(({ point }) => point !== null);
  const evidence = useEvidence(layer && search, classIndex, plane);
  const selected = search?.result.peaks[peak ?? -1] ?? null;
  const { overlays: own, swatches, paint } = useSelectedPeak(search, selected, layer?.paint);
  if (!search || !layer) return { overlays: [], labels: [], legends: [], veil: 0 };

  const { peaks, origin } = search.result;
  const labels = markedPeaks(peaks, classIndex, selected).map((marked): Label => {
    const isFound = marked.status === "found";
    const index = peaks.indexOf(marked);
    return {
      id: `peak ${index}`,
      text: `${marked.class} ${formatScore(marked.score)}${isFound ? "" : ` · ${STATUS_TEXT[marked.status].toLowerCase()}`}`,
      position: add(layer.origin, subtract(marked.center, origin)),
      marker: { color: classColor(marked.class), hollow: !isFound, selected: marked === selected },
      onPress: onSelect && (() => onSelect(marked === selected ? null : index)),
    };
  });
  const found = markedPeaks(peaks, classIndex, null, MOST_BOXES).filter(({ status }) => status === "found");
  const opacity = hasPoint || selected ? VOTE_OPACITY_UNDER_SELECTION : 1;
  const overlays = [
    ...evidence.overlays.map((overlay) => (overlay.id === "votes" ? { ...overlay, opacity } : overlay)),
    ...own,
    boxStrokes("boxes", found, origin, classColor, BOX_WIDTH.plain),
    boxStrokes("selected box", selected ? [selected] : [], origin, classColor, BOX_WIDTH.selected),
  ];
  return {
    overlays: overlays.map((overlay) => ({ ...overlay, origin: layer.origin })),
    labels,
    legends: [evidence.legend ?? [], selected ? { title: "Selected peak", swatches } : []].flat(),
    veil: evidence.legend ? VEIL_UNDER_VOTES : 0,
    paint,
  };
}

/** Its supporting points, and over them its posed example or its voters. */
function useSelectedPeak(
  search: Search | undefined,
  peak: Peak | null,
  scenePaint: Paint | undefined,
): { overlays: CloudOverlay[]; swatches: Swatch[]; paint?: Paint } {
  const { highlight, posed, text } = useTheme();
  const overPoints = useDetectDisplay((display) => display.overPoints);
  const keypoints = search?.result.keypoints;
  const support = peak && hasSupport(peak) ? peak.support : undefined;
  const paint = useMemo(
    () => scenePaint && keypoints && support && marking(scenePaint, highlight, supportTest(keypoints, support)),
    [scenePaint, keypoints, support, highlight],
  );
  const over = useMemo(() => {
    if (!search || !peak || overPoints === "none") return undefined;
    const example = overPoints === "example" && posedDots(search, peak, posed);
    if (example) return { overlays: [example], swatch: { color: posed, text: `${peak.example?.name}, posed` } };
    const overlays = voterLayers(search.result, peak, text, search.model.model.settings.voxel);
    return { overlays, swatch: { color: text, text: "Keypoints that voted" } };
  }, [search, peak, overPoints, posed, text]);
  const swatches = [paint ? { color: highlight, text: "Supporting points" } : [], over?.swatch ?? []].flat();
  return { overlays: over?.overlays ?? [], swatches, paint };
}

/** The selected point, and where it votes. */
export function usePointOverlays(layers: readonly CloudLayer[]): OverlayLayer[] {
  const workspace = useWorkspace();
  const { against } = useTheme();
  const point = useSelection((selection) => selection.point);
  const marker = usePointMarker(layers);
  const entry = findCloud(workspace, point?.cloudId);
  const origin = layers.find(({ id }) => id === entry?.id)?.origin;
  if (!point || !entry || !origin) return [];

  const search = workspace.searches[entry.id];
  const classColor = classColors(workspace);
  const votes = search
    ? keypointVoteLayers(
        search.result,
        search.result.keypoints.keypointOfPoint[point.index],
        search.model.model.classes.map(({ name }) => classColor(name)),
        against,
      )
    : [];
  return [...votes.map((overlay) => ({ ...overlay, origin })), ...marker];
}
