import type { ReactElement } from "react";
import { chooseMode } from "../../../state/complete/chosen.ts";
import { useWorkspace } from "../../../state/workspace.ts";
import { Segments } from "../../shared/segments.tsx";
import { ClassifySteps } from "./classify-steps.tsx";
import { CompleteSteps } from "./complete-steps.tsx";
import { SampleSteps } from "./sample-steps.tsx";
import "../complete.css";

const MODES = { complete: "Complete", classify: "Classify", sample: "Sample" };
const STEPS = { complete: CompleteSteps, classify: ClassifySteps, sample: SampleSteps };

export function CompletePanel(): ReactElement {
  const mode = useWorkspace(({ completions }) => completions.mode);
  const Steps = STEPS[mode];
  return (
    <div className="panel-with-modes">
      <Segments label="What to do" titles={MODES} chosen={mode} onChoose={chooseMode} />
      <ol className="steps">
        <Steps />
      </ol>
    </div>
  );
}
