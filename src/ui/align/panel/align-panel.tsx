import type { ReactElement } from "react";
import { activePair, changeAlignments } from "../../../state/align/pair.ts";
import { useWorkspace } from "../../../state/workspace.ts";
import { Segments } from "../../shared/segments.tsx";
import { AlignStep } from "./align-step.tsx";
import { ChooseStep } from "./choose-step.tsx";
import { MatrixStep } from "./matrix-step.tsx";
import { MergeSteps } from "./merge-steps.tsx";
import "./panel.css";

const MODES = { pair: "Two scans", many: "Many scans" };

export function AlignPanel(): ReactElement {
  const workspace = useWorkspace();
  const { mode } = workspace.alignments;
  const pair = activePair(workspace);
  return (
    <div className="panel-with-modes">
      <Segments
        label="What to align"
        titles={MODES}
        chosen={mode}
        onChoose={(mode) => changeAlignments(() => ({ mode }))}
      />
      <ol className="steps">
        {mode === "many" ? (
          <MergeSteps />
        ) : (
          <>
            <ChooseStep pair={pair} />
            <AlignStep pair={pair} />
            <MatrixStep pair={pair} />
          </>
        )}
      </ol>
    </div>
  );
}
