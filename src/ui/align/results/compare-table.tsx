import type { ReactElement, ReactNode } from "react";
import { poseDifference } from "../../../core/cloud/rigid.ts";
import { counted } from "../../../core/text.ts";
import { useActivity } from "../../../state/activity.ts";
import type { Alignment, ComparedMethod } from "../../../state/align/alignments.ts";
import { useDisplay } from "../../../state/align/display.ts";
import type { Pair } from "../../../state/align/pair.ts";
import { attemptAnew, centerOf, hasOtherOptions, METHOD_TITLES, showResult } from "../../../state/align/register.ts";
import { useOptions } from "../../../state/options.ts";
import { DataTable, type TableColumn } from "../../shared/data-table.tsx";
import { formatDegrees, formatDuration, formatLength } from "../../shared/format.ts";
import { Notice } from "../../shared/marks.tsx";
import { ResultsHeader } from "../../shared/results-header.tsx";
import { RunButton } from "../../shared/step.tsx";
import { describeNetwork, describeUnfinished, formatOverlap } from "../wording.ts";
import { ScreenSwitch } from "./screen-switch.tsx";
import { VerdictBadge } from "./verdict-badge.tsx";

/** So many fit under the viewer at their usual height. */
const ROOMY_ROWS = 5;

function figure(title: string, cell: (result: Alignment) => ReactNode): TableColumn<ComparedMethod> {
  return { title, className: "numeric", cell: ({ result }) => result && cell(result) };
}

function errorColumns({ source, truth }: Pair): TableColumn<ComparedMethod>[] {
  if (!truth) return [];
  const errorOf = ({ targetFromSource }: Alignment): ReturnType<typeof poseDifference> =>
    poseDifference(targetFromSource, truth, centerOf(source.cloud));
  return [
    figure("Turn error", (result) => formatDegrees(errorOf(result).degrees)),
    figure("Shift error", (result) => formatLength(errorOf(result).distance)),
  ];
}

export function CompareTable({
  pair,
  rows,
}: {
  readonly pair: Pair;
  readonly rows: readonly ComparedMethod[];
}): ReactElement {
  const options = useOptions();
  const running = useDisplay(({ live }) => live?.method);
  const busy = useActivity(({ activity }) => activity !== null);
  const columns: TableColumn<ComparedMethod>[] = [
    {
      title: "Method",
      cell: ({ method, result }) => (
        <span title={result && describeNetwork(result)}>
          {METHOD_TITLES[method]} {result?.run?.hasOwnWeights && <span className="muted">own weights</span>}
        </span>
      ),
    },
    {
      title: "Verdict",
      cell: ({ method, result }) =>
        result ? (
          <VerdictBadge verdict={result.verdict} reason={result.reason} />
        ) : (
          <span className="muted">{describeUnfinished(method === running, busy)}</span>
        ),
    },
    figure("Time", ({ run }) => run && formatDuration(run.ms)),
    figure("Overlap", ({ overlap }) => <span title="Of the source / of the target">{formatOverlap(overlap)}</span>),
    figure("RMSE", ({ rmse }) => formatLength(rmse)),
    ...errorColumns(pair),
    figure("Result", (result) => (
      <RunButton
        once
        aria-label={`Use ${METHOD_TITLES[result.method]}`}
        onPress={() => attemptAnew((work) => showResult(work, pair, result))}
      >
        Use
      </RunButton>
    )),
  ];
  return (
    <>
      <ResultsHeader exports={[]} tools={<ScreenSwitch pair={pair} />}>
        {counted(rows.length, "method")} compared
      </ResultsHeader>
      {rows.some(({ result }) => result && hasOtherOptions(result, options)) && (
        <Notice>This comparison is from other options. Press Compare to renew it.</Notice>
      )}
      <DataTable label="Methods" columns={columns} items={rows} isDense={rows.length > ROOMY_ROWS} />
    </>
  );
}
