import { type ReactElement, useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import { useCutting } from "../../../state/detect/cutting.ts";
import { useScreen } from "../../../state/detect/display.ts";
import { foundAt } from "../../../state/detect/evaluation.ts";
import { inspectPoint } from "../../../state/detect/search.ts";
import { chosenThreshold, useShownSearch } from "../../../state/detect/threshold.ts";
import { useOptions } from "../../../state/options.ts";
import { selectPeak, useSelection } from "../../../state/selection.ts";
import { useViewSettings } from "../../../state/view.ts";
import { activeScene, type CloudEntry, isLabelled, useWorkspace } from "../../../state/workspace.ts";
import type { Label } from "../../../viewer/content.ts";
import { placeSideBySide } from "../../../viewer/side-by-side.ts";
import { SideBySide } from "../../viewport/view-toolbar.tsx";
import { Viewport } from "../../viewport/viewport.tsx";
import { later } from "../later.ts";
import { SliceControls, useSlicePlane } from "./slice-controls.tsx";
import { usePointOverlays, useResultAnnotations } from "./use-annotations.ts";
import { useClouds } from "./use-clouds.tsx";

const CutView = later("CutView");
const ComparisonView = later("ComparisonView");

export function DetectView(): ReactElement {
  const isCutting = useCutting(({ isOpen }) => isOpen);
  const screen = useScreen();
  const scene = useWorkspace(activeScene);
  if (isCutting && scene) return <CutView />;
  return screen === "comparison" && scene?.visible ? <ComparisonView /> : <CloudsView />;
}

/** The visible clouds, with the scene's boxes, votes and peaks. */
function CloudsView(): ReactElement {
  const { clouds: entries, sceneId } = useWorkspace();
  const { shown, blank, guessedUp, layers: inPlace, legends, colorBy } = useClouds(({ visible }) => visible);
  const { up } = blank;
  const sideBySide = useViewSettings((settings) => settings.sideBySide);
  const clouds = useWorkspace(useShallow(() => shown.map(({ cloud }) => cloud)));
  const placements = useMemo(
    () => (sideBySide && clouds.length > 1 ? placeSideBySide(clouds, up) : null),
    [clouds, up, sideBySide],
  );
  const layers = inPlace.map((layer, at) => ({ ...layer, origin: placements?.[at].origin ?? layer.origin }));
  const captionOf = useCaption();
  const captions = (placements ?? []).map(
    ({ foot }, at): Label => ({ id: `caption ${shown[at].id}`, text: captionOf(shown[at]), position: foot }),
  );

  const { classIndex, peak } = useSelection();
  const plane = useSlicePlane();
  const layer = layers.find(({ id }) => id === sceneId);
  const result = useResultAnnotations({
    search: useShownSearch(),
    layer,
    plane,
    classIndex,
    peak,
    onSelect: selectPeak,
  });
  const content = {
    ...blank,
    clouds: layers.map((own) => (own === layer ? { ...own, paint: result.paint ?? own.paint } : own)),
    overlays: [...result.overlays, ...usePointOverlays(layers)],
    labels: [...result.labels, ...captions],
    legends: [...result.legends, ...legends],
    // Colours that a legend explains are left as it shows them.
    veil: legends.length > 0 ? 0 : result.veil,
  };
  return (
    <>
      <Viewport
        panes={[{ id: "detect", content, onPick: inspectPoint }]}
        guessedUp={guessedUp}
        hint={entries.length === 0 ? "Drop a cloud here to search it." : undefined}
      >
        {colorBy}
        {layers.length > 1 && <SideBySide />}
      </Viewport>
      {plane && <SliceControls plane={plane} />}
    </>
  );
}

/** A labelled cloud goes by its class. Under an evaluation it goes by its name, with any wrong answer. */
function useCaption(): (entry: CloudEntry) => string {
  const evaluation = useWorkspace((workspace) => workspace.evaluation);
  const threshold = useOptions(chosenThreshold);
  const isEvaluating = useScreen() === "evaluation";
  return (entry) => {
    const outcome = evaluation?.outcomes[evaluation.clouds.findIndex(({ id }) => id === entry.id)];
    if (!isEvaluating || !evaluation || !outcome) return isLabelled(entry) ? entry.className : entry.cloud.name;
    const found = foundAt(outcome, threshold ?? evaluation.threshold);
    return found === outcome.label ? outcome.name : `${outcome.name} → ${evaluation.classes[found ?? -1] ?? "nothing"}`;
  };
}
