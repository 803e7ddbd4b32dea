import type { ReactElement } from "react";
import { readingOptions, settingsText } from "../../../state/complete/chosen.ts";
import type { Classified } from "../../../state/complete/completions.ts";
import { useOptions } from "../../../state/options.ts";
import { findCloud, useWorkspace } from "../../../state/workspace.ts";
import { DataTable, type TableColumn } from "../../shared/data-table.tsx";
import { formatDuration, formatScore } from "../../shared/format.ts";
import { Notice } from "../../shared/marks.tsx";
import { ResultsHeader } from "../../shared/results-header.tsx";
import { type Found, similarClouds } from "../similar.ts";
import { describeBest } from "../wording.ts";
import { ClassBars } from "./class-bars.tsx";

const MOST_ROWS = 50;

const COLUMNS: TableColumn<Found>[] = [
  {
    title: "Similar shape",
    cell: ({ entry: { cloud } }) => (
      <span className="class-name" title={cloud.name}>
        <span className="clipped">{cloud.name}</span>
      </span>
    ),
  },
  { title: "Class", cell: ({ className }) => className },
  { title: "Similarity", className: "numeric", cell: ({ similarity }) => formatScore(similarity) },
];

export function ClassResult({ classified }: { readonly classified: Classified }): ReactElement {
  const workspace = useWorkspace();
  const { cloudId, classes, settings, similar, ms } = classified;
  const isStale = settings !== settingsText(workspace, readingOptions(useOptions()));
  const found = similarClouds(workspace, classified, MOST_ROWS);
  return (
    <>
      <ResultsHeader exports={[]}>
        {describeBest(classes)}{" "}
        <span className="muted">
          {findCloud(workspace, cloudId)?.cloud.name}, {formatDuration(ms)}
        </span>
      </ResultsHeader>
      {isStale && <Notice>This result is from other options or weights. Press Classify to renew it.</Notice>}
      <div className="results-body">
        <ClassBars classes={classes} />
        {found.length > 0 ? (
          <DataTable label="Similar shapes" columns={COLUMNS} items={found} />
        ) : (
          <p className="results-empty muted">
            {similar ? "No other cloud could be compared." : "Find similar ranks your other clouds here."}
          </p>
        )}
      </div>
    </>
  );
}
