import { type ReactElement, type ReactNode, useEffect, useRef } from "react";
import { useShallow } from "zustand/react/shallow";
import { determinantOf, type Pose } from "../../../core/cloud/pose.ts";
import { useDrafts } from "../../../state/prepare/drafts.ts";
import { useTool } from "../../../state/prepare/tools.ts";
import { type PointId, selectPoint } from "../../../state/selection.ts";
import { type CloudEntry, useWorkspace } from "../../../state/workspace.ts";
import type { Projection } from "../../../viewer/camera-rig.ts";
import { BoxHandles } from "../../shared/box/box-handles.tsx";
import { cloudLayer } from "../../viewport/look.ts";
import { usePointMarker } from "../../viewport/point-marker.ts";
import { frameEverything } from "../../viewport/viewers.ts";
import { Viewport } from "../../viewport/viewport.tsx";
import { boxAround, drawBox, useBox } from "../region.ts";
import { useChosen } from "../use-chosen.ts";
import { type Extent, extentOf, needsNewView } from "./framing.ts";
import { LassoSheet } from "./lasso-sheet.tsx";
import { usePaints } from "./use-paints.tsx";
import { usePartingLayers } from "./use-parting-layers.ts";
import { useToolLayers } from "./use-tool-layers.ts";

/** A second click on the same point is half of a double click, which only sets the pivot. */
function measureTo(point: PointId | null): void {
  const { measured } = useDrafts.getState();
  const last = measured.at(-1);
  if (point && (point.cloudId !== last?.cloudId || point.index !== last.index)) {
    useDrafts.setState({ measured: [...measured, point] });
  }
}

/** The visible clouds in their true places, with what the open tool would do to them. */
export function PrepareView(): ReactElement {
  const shown = useWorkspace(useShallow(({ clouds }) => clouds.filter(({ visible }) => visible)));
  const hasClouds = useWorkspace(({ clouds }) => clouds.length > 0);
  const chosen = useChosen();
  const tool = useTool();
  const box = useBox(chosen);
  const { pose, shape } = useDrafts();
  const { blank, guessedUp, paints, legends, colorBy } = usePaints(shown, chosen);
  const annotations = useToolLayers(chosen);
  const parting = usePartingLayers(chosen);

  const poseOf = (entry: CloudEntry): Pose | undefined => (pose && chosen.includes(entry) ? pose : undefined);
  const inPlace = shown.map((entry, index) => cloudLayer(entry, paints[index]));
  const layers = inPlace.map((layer, index) => {
    const moved = poseOf(shown[index]);
    return moved
      ? { ...layer, pose: moved, diameter: layer.diameter * Math.cbrt(Math.abs(determinantOf(moved))) }
      : layer;
  });
  // A small move is seen best from a camera that stays, and a large one only from a camera that follows.
  const [now, previewed] = [extentOf(shown, () => undefined), extentOf(shown, poseOf)];
  const isFar = needsNewView(now, previewed);
  useFraming(isFar ? previewed : now);

  const content = {
    ...blank,
    clouds: layers.flatMap((layer) => parting?.layers.get(layer.id) ?? layer),
    framed: isFar ? layers : inPlace,
    subject: shown[0]?.cloud.name,
    fromAbove: true,
    veil: annotations.veil ?? 0,
    overlays: [...(annotations.overlays ?? []), ...usePointMarker(layers)],
    labels: annotations.labels ?? [],
    legends: parting ? [parting.legend] : [...(annotations.legends ?? []), ...legends],
  };
  const over = (view: Projection): ReactNode =>
    shape === "box" ? (
      <BoxHandles view={view} box={box} whole={boxAround(chosen)} onChange={drawBox} />
    ) : (
      <LassoSheet view={view} />
    );
  const pane = {
    id: "prepare",
    content,
    onPick: tool === "measure" ? measureTo : selectPoint,
    over: tool === "crop" && chosen.length > 0 ? over : undefined,
  };
  return (
    <Viewport panes={[pane]} guessedUp={guessedUp} hint={hasClouds ? undefined : "Drop a cloud here to prepare it."}>
      {colorBy}
    </Viewport>
  );
}

function useFraming(extent: Extent): void {
  const last = useRef(extent);
  useEffect(() => {
    if (needsNewView(last.current, extent)) frameEverything();
    last.current = extent;
  });
}
