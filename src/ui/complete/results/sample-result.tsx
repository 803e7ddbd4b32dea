import type { ReactElement } from "react";
import { counted } from "../../../core/text.ts";
import type { Completions } from "../../../state/complete/completions.ts";
import { useDisplay } from "../../../state/complete/display.ts";
import { Choice } from "../../library/choice.tsx";
import { ResultsHeader } from "../../shared/results-header.tsx";
import { ThresholdPlot } from "./threshold-plot.tsx";
import { useExports } from "./use-exports.ts";

export function SampleResult({ samples }: { readonly samples: NonNullable<Completions["samples"]> }): ReactElement {
  const { className, shapes } = samples;
  const sample = useDisplay((display) => display.sample);
  return (
    <>
      <ResultsHeader exports={useExports()}>
        {counted(shapes.length, "sample")} <span className="muted">of {className}</span>
      </ResultsHeader>
      <div className="results-body">
        <div className="completion-facts wide">
          <p>These shapes are made up, from nothing but the class. They stand along Z and are about one unit across.</p>
          <Choice
            label="Sample to export"
            titles={shapes.map((_, index) => [String(index), String(index + 1)])}
            chosen={String(sample)}
            onChoose={(chosen) => useDisplay.setState({ sample: Number(chosen) })}
          />
        </div>
        <ThresholdPlot shape={shapes[sample]} />
      </div>
    </>
  );
}
