import { Braces, ChartScatter, Table2 } from "lucide-react";
import type { ReactElement } from "react";
import { counted } from "../../core/text.ts";
import { useActivity } from "../../state/activity.ts";
import { useOptions } from "../../state/options.ts";
import { exportDetections, exportVotes } from "../../state/save.ts";
import { isCurrent } from "../../state/staleness.ts";
import { activeModel, activeScene, activeSearch, useWorkspace, type Workspace } from "../../state/workspace.ts";
import { Notice } from "../shared/marks.tsx";
import { ResultsHeader } from "../shared/results-header.tsx";
import { PeakTable } from "./peak-table.tsx";
import { StrengthPlot } from "./strength-plot.tsx";

/** True already while the scene is being searched, so that the viewer keeps its size from one scene to the next. */
export function hasDetectResults({ sceneId, modelId }: Workspace): boolean {
  return sceneId !== null && modelId !== null;
}

export function DetectResults(): ReactElement | null {
  const workspace = useWorkspace();
  const options = useOptions();
  const busy = useActivity(({ activity }) => activity !== null);
  const scene = activeScene(workspace);
  const search = activeSearch(workspace);
  if (!scene) return null;
  const { name } = scene.cloud;
  if (!search) {
    return <p className="results-empty muted">{busy ? "Waiting for the result…" : `${name} has not been searched.`}</p>;
  }

  const { result, model } = search;
  const found = result.detections.length;
  const inUse = activeModel(workspace);
  const exports = [
    { label: "Detections as CSV", icon: Table2, run: () => exportDetections(name, result, "csv") },
    { label: "Detections as JSON", icon: Braces, run: () => exportDetections(name, result, "json") },
    { label: "Votes as PCD", icon: ChartScatter, run: () => exportVotes(name, result) },
  ];
  return (
    <>
      <ResultsHeader exports={exports}>
        {found > 0 ? `${counted(found, "object")} found` : "Nothing found"} <span className="muted">in {name}</span>
      </ResultsHeader>
      {!busy && !isCurrent(search, workspace, options) && (
        <Notice>
          This result is from {model === inUse ? "other search options" : `${model.name}, not ${inUse?.name}`}. Press
          Find objects to renew it.
        </Notice>
      )}
      {result.reason && <p className="results-reason">{result.reason}</p>}
      <div className="results-body">
        {result.peaks.length > 0 && <PeakTable search={search} />}
        {result.votes.count > 0 && <StrengthPlot result={result} />}
      </div>
    </>
  );
}
