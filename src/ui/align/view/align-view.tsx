import type { ReactElement } from "react";
import { useDisplay } from "../../../state/align/display.ts";
import { tickedScans } from "../../../state/align/merge.ts";
import { activePair } from "../../../state/align/pair.ts";
import { useWorkspace } from "../../../state/workspace.ts";
import { sideOf } from "../scan-colors.ts";
import { CompareView } from "./compare-view.tsx";
import { InsideView } from "./inside-view.tsx";
import { PairView } from "./pair-view.tsx";
import { PickView } from "./pick-view.tsx";
import { ScansView } from "./scans-view.tsx";

export function AlignView(): ReactElement {
  const workspace = useWorkspace();
  const screen = useDisplay((display) => display.screen);
  const { mode, merge } = workspace.alignments;
  const pair = activePair(workspace);
  if (mode === "many") return <ScansView scans={tickedScans(workspace)} merge={merge} />;
  if (!pair) {
    const chosen = workspace.clouds.filter(({ id }) => sideOf(workspace, id));
    return <ScansView scans={chosen.length > 0 ? chosen : workspace.clouds} merge={null} />;
  }
  if (screen.name === "inside") return <InsideView pair={pair} screen={screen} />;
  if (screen.name === "pick") return <PickView pair={pair} />;
  if (screen.name === "compare" && pair.comparison) return <CompareView pair={pair} rows={pair.comparison} />;
  return <PairView pair={pair} />;
}
