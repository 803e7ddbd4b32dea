import type { ReactElement } from "react";
import type { Completion } from "../../../core/completion/types.ts";
import { counted } from "../../../core/text.ts";
import { isCompletionStale, type Scanned } from "../../../state/complete/chosen.ts";
import { doubtOf } from "../../../state/complete/completions.ts";
import { useDisplay, withAlternative } from "../../../state/complete/display.ts";
import { useOptions } from "../../../state/options.ts";
import { useWorkspace } from "../../../state/workspace.ts";
import { type Figure, FigureList } from "../../shared/figures.tsx";
import { formatDuration, formatLength, formatPercent } from "../../shared/format.ts";
import { Notice } from "../../shared/marks.tsx";
import { ResultsHeader } from "../../shared/results-header.tsx";
import { Segments } from "../../shared/segments.tsx";
import { describeBest, formatBits } from "../wording.ts";
import { ClassBars } from "./class-bars.tsx";
import { PlanTable } from "./plan-table.tsx";
import { ThresholdPlot } from "./threshold-plot.tsx";
import { useExports } from "./use-exports.ts";

/** Of a scan's points, a sensor sees nearly all from where it stood. */
const LEAST_VISIBLE_SHARE = 0.75;

interface Props {
  readonly scanned: Scanned;
  /** The result's, or that of a run that is under way. */
  readonly completion: Completion;
}

export function ScanResult({ scanned, completion }: Props): ReactElement {
  const { screen, alternative } = useDisplay();
  const exports = useExports();
  const result = scanned.result?.completion === completion ? scanned.result : undefined;
  const isStale = isCompletionStale(useWorkspace(), useOptions(), scanned);
  const visibleShare = Math.min(...completion.viewpoints.map((viewpoint) => viewpoint.visibleShare));
  const screens = { shape: "Shape", alternatives: "Alternatives", ...(result?.plan && { plan: "Next view" }) };
  const tools = result && (
    <Segments
      label="Show"
      titles={screens as Record<typeof screen, string>}
      chosen={screen in screens ? screen : "shape"}
      onChoose={(chosen) => useDisplay.setState({ screen: chosen })}
    />
  );
  return (
    <>
      <ResultsHeader exports={result && exports} tools={tools}>
        {describeBest(completion.classes)}{" "}
        <span className="muted">
          {result
            ? `from ${counted(completion.viewpoints.length, "view")}, ${formatDuration(result.ms)}`
            : `so far, round ${completion.round} of ${completion.rounds}`}
        </span>
      </ResultsHeader>
      {result && isStale && (
        <Notice>This result is from other views, options or weights. Press Complete to renew it.</Notice>
      )}
      {!isStale && visibleShare < LEAST_VISIBLE_SHARE && (
        <Notice>
          Only {formatPercent(visibleShare)} of the points show from the viewpoint. Change it, or for a whole model use
          Classify or Scan from here.
        </Notice>
      )}
      {screen === "plan" && result?.plan ? (
        <PlanTable scanned={scanned} plan={result.plan} />
      ) : (
        <div className="results-body">
          <ClassBars classes={completion.classes} />
          <div className="completion-facts">
            <FigureList figures={figuresOf(completion, result?.doubts ?? [doubtOf(completion)])} />
            {result && <AlternativeSelect completion={completion} />}
          </div>
          <ThresholdPlot shape={withAlternative(completion, alternative)} />
        </div>
      )}
    </>
  );
}

function figuresOf({ cellSize, hasFloor }: Completion, doubts: readonly ReturnType<typeof doubtOf>[]): Figure[] {
  const entropies = doubts.map(({ entropy }) => formatBits(entropy)).join(" → ");
  const cells = doubts.map((doubt) => doubt.cells.toLocaleString("en-US")).join(" → ");
  return [
    ["Uncertainty", `${entropies} bits`, "The entropy of the classes, after each view. 0 is certain."],
    ["Cells in doubt", cells, "Those with a probability between 10% and 90%, after each view"],
    ["Cell size", formatLength(cellSize), "In the file's unit"],
    ...(hasFloor ? [["Floor", "Left out", "A floor under the object is no part of its shape"] as const] : []),
  ];
}

function AlternativeSelect({ completion: { alternatives } }: Pick<Props, "completion">): ReactElement {
  const alternative = useDisplay((display) => display.alternative);
  return (
    <select
      aria-label="Completion"
      title="The completion that is shown and exported"
      value={alternative ?? ""}
      onChange={({ target }) => useDisplay.setState({ alternative: target.value === "" ? null : Number(target.value) })}
    >
      <option value="">Mean of {counted(alternatives.length, "completion")}</option>
      {Array.from(alternatives.entries(), ([index, { className }]) => (
        <option key={index} value={index}>
          Completion {index + 1}: {className}
        </option>
      ))}
    </select>
  );
}
