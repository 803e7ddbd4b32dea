import type { ReactElement } from "react";
import type { Sampling } from "../../../core/discovery/types.ts";
import { counted } from "../../../core/text.ts";
import { formatCoordinate } from "../../shared/format.ts";
import { LinePlot, type PlotLine } from "../../shared/line-plot.tsx";

/** Chains that end this near, in log-likelihood a word, explain the objects equally well. */
const SAME_LEVEL = 0.02;
/** The least range of the plot, so that the jitter of a settled chain looks as slight as it is. */
const LEAST_RANGE = 0.2;

interface Props {
  readonly sampling: Sampling;
  readonly isRunning: boolean;
}

function describe({ sampling: { traces, chain, converged }, isRunning }: Props): [headline: string, detail: string] {
  const sweeps = counted(traces[chain].length, "sweep");
  if (isRunning) return [`Sampling: ${sweeps}`, "It stops when no chain gains any more."];
  if (!converged) {
    return [`Not converged after ${sweeps}`, "The likelihood was still rising. Try another seed or fewer classes."];
  }
  const ends = traces.map((trace) => trace[trace.length - 1]);
  const asGood = ends.filter((end) => end > ends[chain] - SAME_LEVEL).length;
  const others =
    asGood === traces.length
      ? `All ${traces.length} chains ended equally likely.`
      : `${asGood} of ${traces.length} chains got that far, so another seed may sort some objects otherwise.`;
  return [`Converged after ${sweeps}`, `The likelihood stopped rising. ${traces.length > 1 ? others : ""}`];
}

export function SamplerTrace(props: Props): ReactElement {
  const { traces, chain } = props.sampling;
  const [headline, detail] = describe(props);
  const values = traces.flat();
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const range = Math.max(LEAST_RANGE, 1.1 * (most - least));
  const top = (least + most + range) / 2;
  const sweeps = Math.max(...traces.map(({ length }) => length));
  const line = (trace: readonly number[]): PlotLine => ({
    points: trace.map((value, sweep) => [sweep / Math.max(1, sweeps - 1), 1 - (top - value) / range]),
  });
  return (
    <div className="results-body">
      <LinePlot
        caption="Log-likelihood a word, for each chain. The bold one gives the result."
        label={`Likelihood of each chain. ${headline}`}
        lines={[...traces.map(line), { ...line(traces[chain]), color: "var(--accent-text)", width: 2.5 }]}
        across={{ title: "Sweep", low: "1", high: String(sweeps) }}
        upward={{ low: formatCoordinate(top - range, 10), high: formatCoordinate(top, 10) }}
      />
      <div className="sheet-side">
        <h3>{headline}</h3>
        <p className="muted">{detail}</p>
      </div>
    </div>
  );
}
