import { Magnet, X } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { Pose } from "../../../core/cloud/pose.ts";
import type { Given } from "../../../state/align/alignments.ts";
import { stepBack } from "../../../state/align/display.ts";
import type { Pair } from "../../../state/align/pair.ts";
import { adoptPose, attemptAnew } from "../../../state/align/register.ts";
import { IconButton } from "../../shared/buttons.tsx";
import { ResultsHeader } from "../../shared/results-header.tsx";
import { RunButton } from "../../shared/step.tsx";

interface Props {
  readonly pair: Pair;
  /** What the tool has made, once it has. */
  readonly pose: Pose | undefined;
  readonly given: Given;
  readonly children: ReactNode;
}

/** The ways out of a tool that poses the source by hand. Until one is taken, the result stays as it was. */
export function ToolHeader({ pair, pose, given, children }: Props): ReactElement {
  const adopt = (how: Given | "refined"): void => pose && attemptAnew((work) => adoptPose(work, pair, pose, how));
  const tools = (
    <>
      {pose && (
        <>
          <RunButton once onPress={() => adopt(given)}>
            Use as it is
          </RunButton>
          <RunButton once primary icon={Magnet} onPress={() => adopt("refined")}>
            Refine with ICP
          </RunButton>
        </>
      )}
      <IconButton icon={X} label="Close the tool" onPress={stepBack} />
    </>
  );
  return <ResultsHeader tools={tools}>{children}</ResultsHeader>;
}
