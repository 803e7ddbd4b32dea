import { type ReactElement, useEffect, useRef } from "react";
import { useActivity } from "../../../state/activity.ts";
import type { Alignment } from "../../../state/align/alignments.ts";
import { type Screen, useDisplay } from "../../../state/align/display.ts";
import { activePair } from "../../../state/align/pair.ts";
import { useWorkspace } from "../../../state/workspace.ts";
import { CompareTable } from "./compare-table.tsx";
import { InsideTool } from "./inside-tool.tsx";
import { MergeResults } from "./merge-results.tsx";
import { MoveTool } from "./move-tool.tsx";
import { PairResult } from "./pair-result.tsx";
import { PickTool } from "./pick-tool.tsx";
import { ScreenSwitch } from "./screen-switch.tsx";
import "./align-results.css";

export function AlignResults(): ReactElement | null {
  const workspace = useWorkspace();
  const screen = useDisplay((display) => display.screen);
  const busy = useActivity(({ activity }) => activity !== null);
  const { mode, merge } = workspace.alignments;
  const pair = activePair(workspace);
  useFocusOn(screen.name, pair?.result);
  if (mode === "many") return merge && <MergeResults merge={merge} />;
  if (!pair) return null;
  if (screen.name === "pick") return <PickTool pair={pair} />;
  if (screen.name === "move") return <MoveTool pair={pair} screen={screen} />;
  if (screen.name === "inside") return <InsideTool pair={pair} screen={screen} />;
  if (screen.name === "compare" && pair.comparison) return <CompareTable pair={pair} rows={pair.comparison} />;
  if (pair.result) return <PairResult pair={pair} result={pair.result} />;
  return (
    <div className="results-empty">
      <p className="muted">
        {busy ? "Waiting for the result…" : "Not aligned yet. Press Align: it needs no settings."}
      </p>
      <ScreenSwitch pair={pair} />
    </div>
  );
}

/** Takes the keyboard to a tool that opens, and to a result whose coming removed the button that had the focus. */
function useFocusOn(screen: Screen["name"], result: Alignment | undefined): void {
  const shown = useRef({ screen, result });
  useEffect(() => {
    const opensTool = screen !== shown.current.screen && screen !== "result" && screen !== "compare";
    const isNew = screen !== shown.current.screen || result !== shown.current.result;
    shown.current = { screen, result };
    if (opensTool || (isNew && document.activeElement === document.body)) {
      document.querySelector<HTMLElement>(".results-header h2")?.focus();
    }
  }, [screen, result]);
}
