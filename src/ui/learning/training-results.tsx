import { type ReactElement, useState } from "react";
import type { EpochReport } from "../../core/neural/training-state.ts";
import { isUnfinished } from "../../state/learning/learning.ts";
import { useRun } from "../../state/learning/panel.ts";
import { formatLength } from "../shared/format.ts";
import { LinePlot, type PlotLine } from "../shared/line-plot.tsx";
import { Swatch } from "../shared/marks.tsx";
import { distinctColor } from "../shared/palette.ts";
import { ResultsHeader } from "../shared/results-header.tsx";
import { useShownWeights } from "./use-shown-weights.ts";
import { describeEpochs, formatSpan } from "./wording.ts";
import "./learning.css";

const CURVES = [
  { key: "loss", title: "Training", color: distinctColor(6) },
  { key: "validationLoss", title: "Validation", color: distinctColor(5) },
] as const;
/** Of the highest loss, so that the jitter of a settled run looks as slight as it is. */
const LEAST_RANGE = 0.3;

export function TrainingResults(): ReactElement {
  const shown = useShownWeights();
  const runningId = useRun(({ run }) => run?.id);
  const [chosenStage, setChosenStage] = useState("");
  const training = shown?.weights.training;
  const last = training?.history.at(-1);
  if (!shown || !training || !last) {
    return (
      <p className="results-empty muted">
        {runningId ? "The curve starts when the first epoch ends…" : "The loss curve appears here."}
      </p>
    );
  }
  const { weights } = shown;
  const { history, epochs } = training;
  const isRunning = runningId === shown.id;
  const stages = [...new Set(history.flatMap(({ stage }) => stage ?? []))];
  const stage = stages.includes(chosenStage) ? chosenStage : last.stage;
  const reports = history.filter((report) => report.stage === stage);
  const ended = isUnfinished(weights) ? "Stopped" : "Trained";
  // Each stage has a loss of its own, so they share no scale.
  const tools = stages.length > 1 && (
    <select aria-label="Stage" value={chosenStage} onChange={({ target }) => setChosenStage(target.value)}>
      <option value="">Latest stage: {last.stage}</option>
      {stages.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
  return (
    <>
      <ResultsHeader tools={tools}>
        {isRunning ? "Training" : ended} {weights.name} <span className="muted">{describeEpochs(weights)}</span>
      </ResultsHeader>
      <div className="results-body">
        <LossPlot reports={reports} end={stage === undefined ? epochs : reports[reports.length - 1].epoch} />
        <div className="sheet-side">
          <dl>
            {CURVES.map(({ key, title, color }) => (
              <div key={key}>
                <dt className="class-name">
                  <Swatch color={color} /> {title}
                </dt>
                <dd>{formatLength(reports[reports.length - 1][key])}</dd>
              </div>
            ))}
            <dt>Time</dt>
            <dd>{formatSpan(history.reduce((sum, { ms }) => sum + ms, 0))}</dd>
            {isRunning && (
              <>
                <dt>Left, about</dt>
                <dd>{formatSpan(last.ms * (epochs - history.length))}</dd>
              </>
            )}
          </dl>
          <p className="muted">
            {history.some(({ validationLoss }) => validationLoss !== null)
              ? "Validation is on shapes that training never sees."
              : "No shapes were held out for validation."}
          </p>
        </div>
      </div>
    </>
  );
}

/** `end` is the epoch at the right edge. */
function LossPlot({ reports, end }: { readonly reports: readonly EpochReport[]; readonly end: number }): ReactElement {
  const values = reports.flatMap((report) => CURVES.flatMap(({ key }) => report[key] ?? []));
  const high = values.length > 0 ? Math.max(...values) : 1;
  const low = Math.min(high - LEAST_RANGE * Math.abs(high), ...values);
  const first = reports[0].epoch;
  const lines = CURVES.flatMap(({ key, color }): PlotLine[] => {
    const points = reports.flatMap(({ epoch, [key]: value }) =>
      value === null ? [] : [[(epoch - first) / (end - first || 1), (value - low) / (high - low || 1)] as const],
    );
    return [
      { points, color, width: 2 },
      { points: points.slice(-1), color, width: 7 },
    ];
  });
  return (
    <LinePlot
      caption="Loss after each epoch. Lower is better."
      label={`Loss of epochs ${first} to ${reports[reports.length - 1].epoch}`}
      lines={lines}
      across={{ title: "Epoch", low: String(first), high: String(end) }}
      upward={{ low: formatLength(low), high: formatLength(high) }}
    />
  );
}
