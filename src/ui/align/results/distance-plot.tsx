import { type ReactElement, useMemo } from "react";
import { useDisplay } from "../../../state/align/display.ts";
import { attemptAnew, measureDistances } from "../../../state/align/register.ts";
import { formatLength, formatPercent } from "../../shared/format.ts";
import { Histogram } from "../../shared/histogram.tsx";
import { RunButton } from "../../shared/step.tsx";
import { HEAT_BINS, HEAT_COLORS, heatRange, shareOfDistances } from "../heat-map.ts";
import type { ResultProps } from "./pair-result.tsx";

const DOUBLINGS = { min: -4, max: 6, step: 0.5 };

/** The heat map's histogram, with a slider that sets the range of both. */
export function DistancePlot({ pair, result }: ResultProps): ReactElement {
  const { distances, tolerance } = result;
  const doublings = useDisplay((display) => display.rangeDoublings);
  const range = heatRange(tolerance, doublings);
  const shares = useMemo(() => distances && shareOfDistances(distances, range), [distances, range]);
  if (!distances || !shares) {
    return (
      <div className="histogram unmeasured">
        <RunButton once onPress={() => attemptAnew((work) => measureDistances(work, pair, result))}>
          Measure distances
        </RunButton>
      </div>
    );
  }
  const top = formatLength(range);
  return (
    <Histogram
      caption={
        <>
          {formatPercent(1 - shares[HEAT_BINS])} <span className="muted">of points within {top}</span>
        </>
      }
      label={`Histogram of the source's distances to the target, from 0 to ${top}`}
      bins={shares.slice(0, HEAT_BINS).map((share, bin) => ({ count: share, color: HEAT_COLORS[bin] }))}
      note="Distance range"
      top={top}
      slider={{
        ...DOUBLINGS,
        "aria-label": "Distance range",
        "aria-valuetext": top,
        value: doublings,
        onChange: ({ target }) => useDisplay.setState({ rangeDoublings: target.valueAsNumber }),
      }}
    />
  );
}
