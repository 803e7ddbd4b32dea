import { compareMethods, missingForComparison } from "../../state/detect/compare.ts";
import { startCutting } from "../../state/detect/cutting.ts";
import type { Evidence } from "../../state/detect/display.ts";
import { evaluate, missingForEvaluation } from "../../state/detect/evaluate.ts";
import { evaluationAt } from "../../state/detect/evaluation.ts";
import {
  exportDetections,
  exportEvaluation,
  exportPose,
  exportPosedExample,
  exportSupport,
  exportVotes,
  listSupport,
  supportedDetections,
} from "../../state/detect/export.ts";
import { findObjects } from "../../state/detect/search.ts";
import { atThreshold, chooseThreshold, chosenThreshold } from "../../state/detect/threshold.ts";
import { train } from "../../state/detect/train.ts";
import { useOptions } from "../../state/options.ts";
import { saveModel } from "../../state/save.ts";
import { useSelection } from "../../state/selection.ts";
import { activeModel, activeScene, activeSearch, cloudsWithRole, type Workspace } from "../../state/workspace.ts";
import { needing, type TaskCommand } from "../commands/command.ts";
import { chooseFiles } from "../shared/incoming-files.ts";
import { showEvidence } from "./flow.ts";
import { setUpright } from "./panel/upright.tsx";
import { TABLE_TITLES } from "./wording.ts";

const UNSEARCHED = "Search a scene first.";
const EVIDENCE_COMMANDS: Readonly<Record<Evidence, string>> = {
  strength: "Show the votes by strength",
  signs: "Show the votes for and against",
  slice: "Show a slice through the score",
  none: "Hide the votes",
};

function flowCommands(workspace: Workspace): TaskCommand[] {
  const [model, scene] = [activeModel(workspace), activeScene(workspace)];
  const isUpright = useOptions.getState().train?.up !== undefined;
  return [
    { label: "Add training examples", run: () => chooseFiles({ role: "training" }) },
    { label: "Add a scene", run: () => chooseFiles({ role: "scene" }) },
    { label: "Add background clouds", run: () => chooseFiles({ role: "background" }) },
    { label: "Add test clouds", run: () => chooseFiles({ role: "test" }) },
    { label: "Cut an example out of a scene", run: () => startCutting() },
    { label: isUpright ? "Objects may be turned any way" : "Objects stand upright", run: () => setUpright(!isUpright) },
    needing(cloudsWithRole(workspace, "training").length > 0, "Add examples first.", "Train", train),
    needing(model && scene, model ? "Add a scene first." : "Train a model first.", "Find objects", () => findObjects()),
    needing(model, "Train a model first.", "Save model", saveModel),
    { label: "Compare ISM and PRISM", missing: missingForComparison(workspace), run: compareMethods },
    { label: "Evaluate", missing: missingForEvaluation(workspace), run: evaluate },
  ];
}

function resultCommands(workspace: Workspace): TaskCommand[] {
  const [scene, search] = [activeScene(workspace), activeSearch(workspace)];
  const threshold = chosenThreshold(useOptions.getState());
  const searched = scene && search && { scene: scene.cloud, search: atThreshold(search, threshold) };
  const found = searched ? supportedDetections(searched.search) : [];
  const withFound = found.length > 0 && searched;
  const peak = searched?.search.result.peaks[useSelection.getState().peak ?? -1];
  const posed = searched && peak?.pose && { searched, peak };
  const [withoutFound, withoutPose] = ["Find an object first.", "Select a detection that has a pose first."];
  return [
    ...Object.entries(EVIDENCE_COMMANDS).map(([evidence, label]) =>
      needing(search, UNSEARCHED, label, () => showEvidence(evidence as Evidence)),
    ),
    needing(threshold !== undefined, "The threshold is the default.", "Reset the threshold", () =>
      chooseThreshold(undefined),
    ),
    ...(["csv", "json"] as const).map((format) =>
      needing(searched, UNSEARCHED, `Export detections as ${format.toUpperCase()}`, (it) =>
        exportDetections(it, format),
      ),
    ),
    needing(searched, UNSEARCHED, "Export votes as PCD", exportVotes),
    needing(withFound, withoutFound, "Export the objects' points", (it) => exportSupport(it, found)),
    needing(withFound, withoutFound, "Add the objects' points to the list", (it) => listSupport(it, found)),
    needing(posed, withoutPose, "Save the pose", (it) => exportPose(it.searched, it.peak)),
    needing(posed, withoutPose, "Export the posed example", (it) => exportPosedExample(it.searched, it.peak)),
    ...(Object.keys(TABLE_TITLES) as (keyof typeof TABLE_TITLES)[]).map((table) =>
      needing(
        workspace.evaluation,
        "Evaluate first.",
        `Export ${TABLE_TITLES[table].toLowerCase()} as CSV`,
        (evaluated) => exportEvaluation(evaluationAt(evaluated, threshold), table),
      ),
    ),
  ];
}

export function detectCommands(workspace: Workspace): TaskCommand[] {
  return [...flowCommands(workspace), ...resultCommands(workspace)];
}
