import type { ReactElement } from "react";
import { mergeChosen } from "../../../state/prepare/edits.ts";
import { RunButton } from "../../shared/step.tsx";
import type { ToolProps } from "./parts.tsx";

export function MergeTool({ chosen }: ToolProps): ReactElement {
  return (
    <>
      <p className="muted">
        Makes one cloud of the ticked ones, where they lie now. A field named scan tells which each point came from. To
        bring scans together first, use Align.
      </p>
      <RunButton
        primary
        missing={chosen.length > 1 ? undefined : "Tick two clouds or more first."}
        onPress={mergeChosen}
      >
        Merge
      </RunButton>
    </>
  );
}
