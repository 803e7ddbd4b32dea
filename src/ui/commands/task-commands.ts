import { swapSides } from "../../state/align/choose.ts";
import { showScreen } from "../../state/align/display.ts";
import { exportJoined, exportMoved, savePose } from "../../state/align/export.ts";
import { lookInside } from "../../state/align/inside.ts";
import { mergeScans, placedScans, tickedScans } from "../../state/align/merge.ts";
import { activePair, changeAlignments, type Pair } from "../../state/align/pair.ts";
import { alignPair, attemptAnew, compareMethods } from "../../state/align/register.ts";
import { kindsFor, NETWORK_KINDS } from "../../state/learning/learning.ts";
import { closeTraining, openTraining } from "../../state/learning/panel.ts";
import { chooseTask, type TaskName } from "../../state/task.ts";
import type { Workspace } from "../../state/workspace.ts";
import { completeCommands } from "../complete/commands.ts";
import { detectCommands } from "../detect/commands.ts";
import { discoverCommands } from "../discover/commands.ts";
import { PREPARE_COMMANDS } from "../prepare/commands.ts";
import { TASKS } from "../shell/tasks.ts";
import { type Command, needing, type TaskCommand } from "./command.ts";

function alignCommands(workspace: Workspace): TaskCommand[] {
  const pair = activePair(workspace);
  const aligned = pair?.result && { ...pair, result: pair.result };
  const { merge } = workspace.alignments;
  const placed = merge ? placedScans(workspace, merge) : [];
  const unaligned = "Align two scans first.";
  const onPair = (label: string, run: (pair: Pair) => void): TaskCommand =>
    needing(pair, "Choose a source and a target first.", label, (chosen) => {
      if (workspace.alignments.mode !== "pair") changeAlignments(() => ({ mode: "pair" }), label);
      run(chosen);
    });
  return [
    onPair("Align two scans", (chosen) => attemptAnew((work) => alignPair(work, chosen))),
    onPair("Compare methods", (chosen) => attemptAnew((work) => compareMethods(work, chosen))),
    onPair("Pick points", () => showScreen({ name: "pick" })),
    onPair("Look inside DCP: embedding and soft matches", lookInside),
    onPair("Swap source and target", swapSides),
    needing(aligned, unaligned, "Save the matrix", ({ source, target, result }) =>
      savePose(source.cloud, target.cloud, result.targetFromSource),
    ),
    needing(aligned, unaligned, "Export the moved source", ({ source, target, result }) =>
      exportMoved(source.cloud, target.cloud, result),
    ),
    needing(tickedScans(workspace).length > 1, "Add and tick two scans or more first.", "Merge many scans", () => {
      if (workspace.alignments.mode !== "many") changeAlignments(() => ({ mode: "many" }), "Merging");
      mergeScans();
    }),
    needing(placed.length > 1 && placed, "Merge the scans first.", "Export the merged cloud", exportJoined),
  ];
}

const OWN_COMMANDS: Partial<Record<TaskName, (workspace: Workspace) => readonly TaskCommand[]>> = {
  prepare: () => PREPARE_COMMANDS,
  detect: detectCommands,
  discover: discoverCommands,
  align: alignCommands,
  complete: completeCommands,
};

/** Each task's main actions and its example. They open its tab first, so that their effect is seen. */
export function taskCommands(workspace: Workspace): Command[] {
  return Object.values(TASKS).flatMap(({ name, title, example }) =>
    [
      ...(OWN_COMMANDS[name]?.(workspace) ?? []),
      ...kindsFor(name).map((kind) => ({
        label: "Train a network",
        detail: NETWORK_KINDS[kind].title,
        run: () => openTraining(kind),
      })),
      { label: "Try an example", detail: example.title, run: example.open },
    ].map((command) => ({
      ...command,
      group: title,
      run(): void {
        closeTraining();
        chooseTask(name);
        command.run();
      },
    })),
  );
}
