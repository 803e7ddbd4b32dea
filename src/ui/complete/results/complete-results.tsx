import type { ReactElement } from "react";
import { useActivity } from "../../../state/activity.ts";
import { classifiedOf, scannedOf } from "../../../state/complete/chosen.ts";
import { useWorkspace } from "../../../state/workspace.ts";
import { useCompletion } from "../use-completion.ts";
import { ClassResult } from "./class-result.tsx";
import { SampleResult } from "./sample-result.tsx";
import { ScanResult } from "./scan-result.tsx";
import "../complete.css";

const NOT_YET = {
  complete: "Not completed yet. Press Complete: it needs no settings.",
  classify: "Not classified yet. Press Classify.",
  sample: "Press Sample.",
};

export function CompleteResults(): ReactElement {
  const workspace = useWorkspace();
  const busy = useActivity(({ activity }) => activity !== null);
  const { mode, samples } = workspace.completions;
  const scanned = scannedOf(workspace);
  const completion = useCompletion(scanned);
  const classified = classifiedOf(workspace);
  if (mode === "complete" && scanned && completion) return <ScanResult scanned={scanned} completion={completion} />;
  if (mode === "classify" && classified) return <ClassResult classified={classified} />;
  if (mode === "sample" && samples) return <SampleResult samples={samples} />;
  return <p className="results-empty muted">{busy ? "Waiting for the result…" : NOT_YET[mode]}</p>;
}
