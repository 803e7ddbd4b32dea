import type { ReactElement } from "react";
import { counted } from "../../../core/text.ts";
import { compareMethods, missingForComparison } from "../../../state/detect/compare.ts";
import { evaluate, missingForEvaluation } from "../../../state/detect/evaluate.ts";
import { cloudsWithRole, useWorkspace } from "../../../state/workspace.ts";
import { chooseFiles } from "../../shared/incoming-files.ts";
import { RunButton, Step } from "../../shared/step.tsx";

export function JudgeStep(): ReactElement {
  const workspace = useWorkspace();
  const tests = cloudsWithRole(workspace, "test").length;
  const missing = missingForEvaluation(workspace);
  if (workspace.modelId === null && cloudsWithRole(workspace, "training").length === 0) {
    return (
      <Step number={5} title="Check" current={false}>
        <p className="muted">Measure how often it is right, and compare two methods.</p>
      </Step>
    );
  }
  return (
    <Step
      number={5}
      title="Check"
      method={missing ? undefined : `on ${tests > 0 ? counted(tests, "test cloud") : "held-out examples"}`}
      done={workspace.evaluation !== null}
      current={false}
    >
      <div className="button-row">
        <RunButton missing={missing} onPress={evaluate}>
          Evaluate
        </RunButton>
        <RunButton missing={missingForComparison(workspace)} onPress={compareMethods}>
          Compare methods
        </RunButton>
      </div>
      <div className="links">
        {[false, true].map((folder) => (
          <button
            key={String(folder)}
            type="button"
            className="link"
            title="Labelled clouds, one object each, that are not trained on"
            onClick={() => chooseFiles({ role: "test", folder })}
          >
            Add test {folder ? "folder" : "files"}
          </button>
        ))}
      </div>
    </Step>
  );
}
