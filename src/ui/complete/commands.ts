import { attemptAnew } from "../../state/align/register.ts";
import { chooseMode, chosenCloud, isCompletionStale, scannedOf } from "../../state/complete/chosen.ts";
import { classifyCloud, findSimilar } from "../../state/complete/classify.ts";
import { completeScan, planNextView } from "../../state/complete/complete.ts";
import { useDisplay } from "../../state/complete/display.ts";
import { addToClouds, exportMesh, exportPoints, shownShape } from "../../state/complete/export.ts";
import { useOptions } from "../../state/options.ts";
import type { Workspace } from "../../state/workspace.ts";
import { needing, type TaskCommand } from "../commands/command.ts";

const WITHOUT_CLOUD = "Add a cloud first.";
const WITHOUT_RESULT = "Complete a scan first.";

export function completeCommands(workspace: Workspace): TaskCommand[] {
  const cloud = chosenCloud(workspace);
  const scanned = scannedOf(workspace);
  const isCurrent = scanned?.result && !isCompletionStale(workspace, useOptions.getState(), scanned);
  const shown = shownShape(workspace, useDisplay.getState());
  return [
    needing(cloud, WITHOUT_CLOUD, "Complete the scan", ({ id }) => attemptAnew((work) => completeScan(work, id))),
    needing(isCurrent && scanned, WITHOUT_RESULT, "Plan the next view", planNextView),
    needing(cloud, WITHOUT_CLOUD, "Classify a whole shape", (entry) =>
      attemptAnew((work) => classifyCloud(work, entry)),
    ),
    needing(workspace.clouds.length > 1 && cloud, "Add two clouds or more first.", "Find similar shapes", (entry) =>
      attemptAnew((work) => findSimilar(work, entry)),
    ),
    { label: "Sample shapes of a class", run: () => chooseMode("sample") },
    needing(shown, WITHOUT_RESULT, "Export the shape as points", exportPoints),
    needing(shown, WITHOUT_RESULT, "Export the shape as a mesh", (shape) => exportMesh(shape, "ply")),
    needing(shown, WITHOUT_RESULT, "Add the shape to the clouds", addToClouds),
  ];
}
