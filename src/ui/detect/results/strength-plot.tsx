import type { ReactElement } from "react";
import type { SearchResult } from "../../../core/detection/types.ts";
import { counted } from "../../../core/text.ts";
import { hideVotesBelow, useSelection } from "../../../state/selection.ts";
import { formatScore } from "../../shared/format.ts";
import { Histogram } from "../../shared/histogram.tsx";
import { useTheme } from "../../shared/theme.ts";
import { showEvidence } from "../flow.ts";
import { countByStrength } from "../view/vote-layers.ts";

const BINS = 32;

/** A histogram of the votes in the 3D view, with a slider that hides the weak ones in both. */
export function StrengthPlot({ result }: { readonly result: SearchResult }): ReactElement {
  const { classIndex, leastStrength } = useSelection();
  const { voteRamp } = useTheme();
  const { top } = result.overview;
  const counts = countByStrength(result.overview, classIndex, BINS);

  const firstShown = Math.round((BINS * leastStrength) / top);
  const shown = counts.slice(firstShown).reduce((sum, count) => sum + count, 0);
  return (
    <Histogram
      caption={
        <>
          {counted(shown, "vote")} <span className="muted">by strength</span>
        </>
      }
      label={`Histogram of vote strength, from 0 to ${formatScore(top)}`}
      // Weak votes outnumber strong ones by far, so only a logarithmic scale shows both.
      logarithmic
      bins={counts.map((count, bin) => ({ count, color: voteRamp(bin / (BINS - 1)), faded: bin < firstShown }))}
      note={firstShown > 0 ? `Hiding under ${formatScore(leastStrength)}` : "Hide weak votes"}
      top={formatScore(top)}
      slider={{
        "aria-label": "Hide votes weaker than",
        "aria-valuetext": formatScore(leastStrength),
        min: 0,
        max: BINS,
        value: firstShown,
        onChange: ({ target }) => {
          showEvidence("strength");
          hideVotesBelow((top * target.valueAsNumber) / BINS);
        },
      }}
    />
  );
}
