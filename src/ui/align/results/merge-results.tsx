import { Braces, Combine } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { PlacedScan, ScanLink } from "../../../core/registration/types.ts";
import { counted } from "../../../core/text.ts";
import type { MergeResult } from "../../../state/align/alignments.ts";
import { useDisplay } from "../../../state/align/display.ts";
import { exportJoined, exportMergeReport } from "../../../state/align/export.ts";
import { changeSinceMerge, placedScans } from "../../../state/align/merge.ts";
import { useOptions } from "../../../state/options.ts";
import { exportFormat, useExportChoice } from "../../../state/prepare/export-format.ts";
import { useWorkspace } from "../../../state/workspace.ts";
import { DataTable, type TableColumn, type TableSelection } from "../../shared/data-table.tsx";
import { formatDuration, formatLength } from "../../shared/format.ts";
import { Notice, Swatch } from "../../shared/marks.tsx";
import { ResultsHeader } from "../../shared/results-header.tsx";
import { Segments } from "../../shared/segments.tsx";
import { useScanColor } from "../scan-colors.ts";
import { formatMotion, formatOverlap } from "../wording.ts";
import { VerdictBadge } from "./verdict-badge.tsx";

/** The scans with their verdicts, and the links with their residuals. A selected row's scans are shown alone. */
export function MergeResults({ merge }: { readonly merge: MergeResult }): ReactElement {
  const workspace = useWorkspace();
  const change = changeSinceMerge(workspace, useOptions());
  const singledOut = useDisplay((display) => display.singledOut);
  const [table, setTable] = useState<"scans" | "links">("scans");
  const scanColor = useScanColor();
  const { scans, links, inputs } = merge;
  const placed = placedScans(workspace, merge);
  const nameOf = (scan: number): ReactElement => (
    <span className="class-name" title={inputs[scan].name}>
      <Swatch color={scanColor(inputs[scan].id)} />
      <span className="clipped">{inputs[scan].name}</span>
    </span>
  );
  const selecting = (scansOf: (row: number) => number[]): TableSelection => ({
    row: singledOut?.table === table ? singledOut.row : undefined,
    onChange: (row) =>
      useDisplay.setState({ singledOut: row === undefined ? null : { table, row, scans: scansOf(row) } }),
  });
  const scanColumns: TableColumn<PlacedScan>[] = [
    { title: "Scan", cell: (_, scan) => nameOf(scan) },
    { title: "Verdict", cell: ({ verdict }) => <VerdictBadge verdict={verdict} /> },
    { title: "Reason", className: "prose", cell: ({ reason }) => reason },
  ];
  const linkColumns: TableColumn<ScanLink>[] = [
    { title: "Source", cell: ({ source }) => nameOf(source) },
    { title: "Target", cell: ({ target }) => nameOf(target) },
    { title: "As a pair", cell: ({ verdict }) => <VerdictBadge verdict={verdict} /> },
    { title: "Link", cell: ({ used }) => (used ? "Used" : <span className="muted">Not used</span>) },
    { title: "Overlap", className: "numeric", cell: ({ overlap }) => formatOverlap(overlap) },
    { title: "RMSE", className: "numeric", cell: ({ rmse }) => formatLength(rmse) },
    { title: "Residual", className: "numeric", cell: ({ residual }) => (residual ? formatMotion(residual) : "–") },
  ];
  const choice = useExportChoice();
  const exports = [
    ...(placed.length > 1
      ? [
          {
            label: `Merged cloud as ${exportFormat(placed[0].cloud, choice).kind}`,
            icon: Combine,
            run: () => exportJoined(placed),
          },
        ]
      : []),
    { label: "Poses and links as JSON", icon: Braces, run: () => exportMergeReport(merge) },
  ];
  const aligned = scans.filter(({ verdict }) => verdict === "aligned").length;
  const hasJoined = scans.filter(({ worldFromScan }) => worldFromScan).length > 1;
  const ofAll = aligned === scans.length ? "aligned" : "uncertain";
  const titles = { scans: "Scans", links: counted(links.length, "link") };
  return (
    <>
      <ResultsHeader
        exports={exports}
        tools={<Segments label="Table" titles={titles} chosen={table} onChoose={setTable} />}
      >
        <VerdictBadge verdict={hasJoined ? ofAll : "failed"} />{" "}
        {hasJoined ? `${aligned} of ${scans.length} scans aligned` : "No scans were joined"}{" "}
        <span className="muted">in {formatDuration(merge.ms)}</span>
      </ResultsHeader>
      {change && <Notice>{change} Press Merge to renew it.</Notice>}
      {table === "scans" ? (
        <DataTable
          key="scans"
          label="Scans of the merge"
          columns={scanColumns}
          items={scans}
          selection={selecting((row) => [row])}
        />
      ) : (
        <DataTable
          key="links"
          label="Links"
          columns={linkColumns}
          items={links}
          selection={selecting((row) => [links[row].source, links[row].target])}
        />
      )}
    </>
  );
}
