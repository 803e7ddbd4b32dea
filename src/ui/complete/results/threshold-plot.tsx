import { type ReactElement, useMemo } from "react";
import { type ShapeGrid, UNKNOWN } from "../../../core/completion/types.ts";
import { thresholdOf } from "../../../state/complete/display.ts";
import { setOption, useOptions } from "../../../state/options.ts";
import { formatPercent } from "../../shared/format.ts";
import { Histogram } from "../../shared/histogram.tsx";
import { CELL_COLORS } from "../wording.ts";

const BINS = 20;

/** How probable the unseen cells are, over the slider that says from where they count as solid. */
export function ThresholdPlot({ shape: { probabilities, states } }: { readonly shape: ShapeGrid }): ReactElement {
  const threshold = useOptions(thresholdOf);
  const unseen = useMemo(() => probabilities.filter((_, cell) => states[cell] === UNKNOWN), [probabilities, states]);
  const counts = new Array<number>(BINS).fill(0);
  let solid = 0;
  for (const probability of unseen) {
    counts[Math.min(BINS - 1, Math.floor(BINS * probability))]++;
    if (probability >= threshold) solid++;
  }
  return (
    <Histogram
      caption={
        <>
          {solid.toLocaleString("en-US")} <span className="muted">cells inferred</span>
        </>
      }
      label="Histogram of the unseen cells' probabilities"
      logarithmic
      bins={counts.map((count, bin) => ({ count, color: CELL_COLORS.inferred, faded: bin + 0.5 < BINS * threshold }))}
      note={`Threshold ${formatPercent(threshold)}`}
      top="100%"
      slider={{
        "aria-label": "Threshold",
        "aria-valuetext": formatPercent(threshold),
        min: 1,
        max: 99,
        value: Math.round(100 * threshold),
        onChange: ({ target }) => setOption("shapeAsCloud", "threshold", target.valueAsNumber / 100),
      }}
    />
  );
}
