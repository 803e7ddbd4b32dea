import { takeGrouping } from "../../state/discover/corrections.ts";
import { trainDetector } from "../../state/discover/detector.ts";
import { discover } from "../../state/discover/discover.ts";
import { useDisplay } from "../../state/discover/display.ts";
import { applyClasses, exportLabelled, exportTable, saveClasses } from "../../state/discover/export.ts";
import { tickedScans } from "../../state/discover/scans.ts";
import type { Workspace } from "../../state/workspace.ts";
import { needing, type TaskCommand } from "../commands/command.ts";

const WITHOUT_SCANS = "Add and tick a scan first.";
const WITHOUT_RESULT = "Discover classes first.";

export function discoverCommands(workspace: Workspace): TaskCommand[] {
  const { result, saved } = workspace.discoveries;
  const { showsPointTopics, showsBackground } = useDisplay.getState();
  const hasScans = tickedScans(workspace).length > 0;
  const withoutTree = result ? "This result has no clustering." : WITHOUT_RESULT;
  return [
    needing(hasScans, WITHOUT_SCANS, "Discover classes", discover),
    needing(result, WITHOUT_RESULT, "Train a detector from the classes", trainDetector),
    needing(hasScans && result, result ? WITHOUT_SCANS : WITHOUT_RESULT, "Apply these classes", applyClasses),
    needing(
      hasScans && saved,
      saved ? WITHOUT_SCANS : "Open saved classes first.",
      "Apply the saved classes",
      applyClasses,
    ),
    needing(result, WITHOUT_RESULT, "Save classes", saveClasses),
    needing(result, WITHOUT_RESULT, "Export labelled clouds", exportLabelled),
    needing(result, WITHOUT_RESULT, "Export objects as CSV", exportTable),
    needing(result?.hierarchical, withoutTree, "Take the classes from LDA", () => takeGrouping("lda")),
    needing(result?.hierarchical, withoutTree, "Take the classes from clustering", () => takeGrouping("hierarchical")),
    needing(result, WITHOUT_RESULT, `${showsPointTopics ? "Hide" : "Show"} per-point topics`, () =>
      useDisplay.setState({ showsPointTopics: !showsPointTopics }),
    ),
    needing(
      result?.segmented === false,
      "Discover classes in scenes first.",
      `${showsBackground ? "Hide" : "Show"} the background`,
      () => useDisplay.setState({ showsBackground: !showsBackground }),
    ),
  ];
}
