import type { ReactElement } from "react";
import type { CandidateView, ViewPlan } from "../../../core/completion/types.ts";
import type { Scanned } from "../../../state/complete/chosen.ts";
import { scanFrom } from "../../../state/complete/complete.ts";
import { useDisplay } from "../../../state/complete/display.ts";
import { DataTable, type TableColumn } from "../../shared/data-table.tsx";
import { formatPercent } from "../../shared/format.ts";
import { RunButton } from "../../shared/step.tsx";
import { radiusOf } from "../../viewport/look.ts";
import { formatBits, formatPosition } from "../wording.ts";

interface Props {
  readonly scanned: Scanned;
  readonly plan: ViewPlan;
}

/** The candidate views, best first. The selected one is marked in the 3D view. */
export function PlanTable({ scanned: { scanId, views, whole }, plan: { candidates } }: Props): ReactElement {
  const candidate = useDisplay((display) => display.candidate);
  const { position } = candidates[candidate];
  const columns: TableColumn<CandidateView>[] = [
    { title: "Rank", cell: (_, index) => index + 1 },
    { title: "Gain, bits", className: "numeric", cell: ({ gain }) => formatBits(gain) },
    { title: "Reveals", className: "numeric", cell: ({ reveals }) => formatPercent(reveals) },
    {
      title: "Sensor at (x, y, z)",
      className: "numeric",
      cell: (view) => formatPosition(view.position, radiusOf(views[0])),
    },
  ];
  return (
    <div className="results-body">
      <DataTable
        label="Candidate views"
        columns={columns}
        items={candidates}
        selection={{ row: candidate, onChange: (row) => useDisplay.setState({ candidate: row ?? candidate }) }}
      />
      <div className="sheet-side">
        <RunButton
          primary
          once
          missing={whole ? undefined : "Scan there yourself and add that view, or choose a whole model."}
          onPress={() => whole && scanFrom(whole, position, scanId)}
        >
          Scan from candidate {candidate + 1}
        </RunButton>
        <p className="muted">
          Gain is the expected fall in the uncertainty of the class. Reveals is the share of the doubt about the shape
          that the view settles.
        </p>
      </div>
    </div>
  );
}
