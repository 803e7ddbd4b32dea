import { Boxes, Braces, ChartScatter, ListPlus, Table2 } from "lucide-react";
import type { ReactElement } from "react";
import { useActivity } from "../../../state/activity.ts";
import { offeredScreens, useScreen } from "../../../state/detect/display.ts";
import {
  exportDetections,
  exportSupport,
  exportVotes,
  listSupport,
  supportedDetections,
} from "../../../state/detect/export.ts";
import { isCurrent, lowestThreshold } from "../../../state/detect/staleness.ts";
import { useShownSearch } from "../../../state/detect/threshold.ts";
import { useOptions } from "../../../state/options.ts";
import { useSelection } from "../../../state/selection.ts";
import { activeModel, activeScene, activeSearch, useWorkspace, type Workspace } from "../../../state/workspace.ts";
import { Notice } from "../../shared/marks.tsx";
import { later } from "../later.ts";
import { describeFound } from "../wording.ts";
import { DetectHeader } from "./detect-header.tsx";
import { PeakDetails } from "./peak-details.tsx";
import { PeakTable } from "./peak-table.tsx";
import { StrengthPlot } from "./strength-plot.tsx";

const SCREENS = {
  objects: ObjectResults,
  comparison: later("ComparisonResults"),
  evaluation: later("EvaluationResults"),
};

/** True already while the scene is being searched, so that the viewer keeps its size from one scene to the next. */
export function hasDetectResults(workspace: Workspace): boolean {
  return offeredScreens(workspace).length > 0;
}

export function DetectResults(): ReactElement {
  const Screen = SCREENS[useScreen()];
  return <Screen />;
}

function ObjectResults(): ReactElement | null {
  const workspace = useWorkspace();
  const options = useOptions();
  const busy = useActivity(({ activity }) => activity !== null);
  const selected = useSelection(({ peak }) => peak);
  const scene = activeScene(workspace)?.cloud;
  const search = useShownSearch();
  if (!scene) return null;
  if (!search) {
    return (
      <>
        {offeredScreens(workspace).length > 1 && <DetectHeader>Objects</DetectHeader>}
        <p className="results-empty muted">
          {busy ? "Waiting for the result…" : `${scene.name} has not been searched.`}
        </p>
      </>
    );
  }

  const { result, model } = search;
  const searched = { scene, search };
  const inUse = activeModel(workspace);
  const found = supportedDetections(search);
  const ofPoints = [
    { label: "Objects' points as a cloud", icon: Boxes, run: () => exportSupport(searched, found) },
    { label: "Objects' points to the list", icon: ListPlus, run: () => listSupport(searched, found) },
  ];
  const exports = [
    { label: "Detections as CSV", icon: Table2, run: () => exportDetections(searched, "csv") },
    { label: "Detections as JSON", icon: Braces, run: () => exportDetections(searched, "json") },
    ...(found.length > 0 ? ofPoints : []),
    { label: "Votes as PCD", icon: ChartScatter, run: () => exportVotes(searched) },
  ];
  const peak = result.peaks[selected ?? -1];
  return (
    <>
      <DetectHeader exports={exports} threshold={{ value: result.threshold, least: lowestThreshold(result) }}>
        {describeFound(search)} <span className="muted">in {scene.name}</span>
      </DetectHeader>
      {!busy && !isCurrent(activeSearch(workspace), workspace, options) && (
        <Notice>
          This result is from {model === inUse ? "other search options" : `${model.name}, not ${inUse?.name}`}. Press
          Find objects to renew it.
        </Notice>
      )}
      {result.reason && <p className="results-reason">{result.reason}</p>}
      <div className="results-body">
        {result.peaks.length > 0 && <PeakTable search={search} />}
        {peak?.box ? (
          <PeakDetails searched={searched} peak={peak} />
        ) : (
          result.votes.count > 0 && <StrengthPlot result={result} />
        )}
      </div>
    </>
  );
}
