import { Combine, FileDown, Magnet } from "lucide-react";
import type { ReactElement } from "react";
import { IDENTITY, poseDifference } from "../../../core/cloud/rigid.ts";
import type { Alignment } from "../../../state/align/alignments.ts";
import { firstProgress, useDisplay } from "../../../state/align/display.ts";
import { exportJoined, exportMoved } from "../../../state/align/export.ts";
import { isDcp, lookInside } from "../../../state/align/inside.ts";
import type { Pair } from "../../../state/align/pair.ts";
import {
  attemptAnew,
  canBeRefined,
  centerOf,
  hasOtherOptions,
  METHOD_TITLES,
  refinePose,
  takeAlternative,
} from "../../../state/align/register.ts";
import { useOptions } from "../../../state/options.ts";
import { exportFormat, useExportChoice } from "../../../state/prepare/export-format.ts";
import { Check } from "../../shared/check.tsx";
import { type Figure, FigureList } from "../../shared/figures.tsx";
import { formatDuration, formatLength, formatPercent } from "../../shared/format.ts";
import { Notice } from "../../shared/marks.tsx";
import { ResultsHeader } from "../../shared/results-header.tsx";
import { RunButton } from "../../shared/step.tsx";
import { describeGap, describeNetwork, formatMotion } from "../wording.ts";
import { DistancePlot } from "./distance-plot.tsx";
import { Playback } from "./playback.tsx";
import { ScreenSwitch } from "./screen-switch.tsx";
import { VerdictBadge } from "./verdict-badge.tsx";

export interface ResultProps {
  readonly pair: Pair;
  readonly result: Alignment;
}

export function PairResult({ pair, result }: ResultProps): ReactElement {
  const { verdict, targetFromSource, run } = result;
  const isStale = hasOtherOptions(result, useOptions());
  const both = [
    { cloud: pair.target.cloud, pose: IDENTITY },
    { cloud: pair.source.cloud, pose: targetFromSource },
  ];
  const warning = verdict === "failed" ? " (not aligned)" : "";
  const choice = useExportChoice();
  const [movedKind, mergedKind] = [pair.source, pair.target].map(({ cloud }) => exportFormat(cloud, choice).kind);
  const exports = [
    {
      label: `Moved source as ${movedKind}${warning}`,
      icon: FileDown,
      run: () => exportMoved(pair.source.cloud, pair.target.cloud, result),
    },
    { label: `Both merged as ${mergedKind}${warning}`, icon: Combine, run: () => exportJoined(both) },
  ];
  const tools = (
    <>
      {canBeRefined(result) && (
        <RunButton
          once
          icon={Magnet}
          onPress={() => attemptAnew((work) => refinePose(work, pair, targetFromSource, result.alternative))}
        >
          Refine with ICP
        </RunButton>
      )}
      <ScreenSwitch pair={pair} />
    </>
  );
  return (
    <>
      <ResultsHeader exports={exports} tools={tools}>
        <VerdictBadge verdict={verdict} />{" "}
        <span className="muted">
          {METHOD_TITLES[result.method]}
          {run && `, ${formatDuration(run.ms)}`}
        </span>
      </ResultsHeader>
      <div className="results-body">
        <div className="summary">
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else to take the focus */}
          <div className="findings" tabIndex={0}>
            {isStale && (
              <Notice>
                This result is from other options{result.network && " or weights"}. Press Align to renew it.
              </Notice>
            )}
            <p>
              {result.reason}
              {verdict === "failed" && <span className="muted"> Pick points or Move can give it a start.</span>}
            </p>
            <Alternative pair={pair} result={result} />
            <Figures pair={pair} result={result} />
            {result.network && (
              <p className="muted">
                {describeNetwork(result)}{" "}
                {isDcp(result.method) && (
                  <button type="button" className="link" onClick={() => lookInside(pair)}>
                    Look inside
                  </button>
                )}
              </p>
            )}
            {result.gap && <p className="muted">{describeGap(result.gap)}</p>}
          </div>
          <Playback pair={pair} result={result} />
        </div>
        <DistancePlot pair={pair} result={result} />
      </div>
    </>
  );
}

function Figures({ pair: { source, truth }, result }: ResultProps): ReactElement {
  const { overlap, tolerance, rmse, moved, targetFromSource } = result;
  const near = `that lies within ${formatLength(tolerance)} of the other scan`;
  const motion = "the turn, and the distance at the source's centre";
  const figures: Figure[] = [
    ["Source overlap", formatPercent(overlap.source), `The share of the source ${near}`],
    ["Target overlap", formatPercent(overlap.target), `The share of the target ${near}`],
    ["RMSE", formatLength(rmse), "From the overlapping source points to the target's surface"],
    [firstProgress(result) > 0 ? "Moved" : "Best try", formatMotion(moved), `From the start: ${motion}`],
  ];
  if (truth) {
    const error = poseDifference(targetFromSource, truth, centerOf(source.cloud));
    figures.push(["True error", formatMotion(error), `From the true pose: ${motion}`]);
  }
  return <FigureList figures={figures} />;
}

function Alternative({ pair, result }: ResultProps): ReactElement | null {
  const { alternative, targetFromSource } = result;
  const showsAlternative = useDisplay((display) => display.showsAlternative);
  if (!alternative) return null;
  const away = poseDifference(alternative, targetFromSource, centerOf(pair.source.cloud));
  return (
    <div className="alternative">
      <span>Another pose fits, {formatMotion(away)} away.</span>
      <Check checked={showsAlternative} onChange={(checked) => useDisplay.setState({ showsAlternative: checked })}>
        View it
      </Check>
      <RunButton once onPress={() => attemptAnew((work) => takeAlternative(work, pair, result, alternative))}>
        Take it
      </RunButton>
    </div>
  );
}
