import { Trash2 } from "lucide-react";
import { type ReactElement, useEffect } from "react";
import { counted } from "../../../core/text.ts";
import { type PickedPair, SIDES } from "../../../state/align/alignments.ts";
import { useDisplay } from "../../../state/align/display.ts";
import { fitPicks } from "../../../state/align/given-poses.ts";
import { changePair, type Pair } from "../../../state/align/pair.ts";
import { completePairs, LEAST_PAIRS } from "../../../state/align/picks.ts";
import { registerOptions } from "../../../state/align/register.ts";
import { useOptions } from "../../../state/options.ts";
import { IconButton } from "../../shared/buttons.tsx";
import { DataTable, type TableColumn } from "../../shared/data-table.tsx";
import { formatCoordinate, formatLength } from "../../shared/format.ts";
import { Notice } from "../../shared/marks.tsx";
import { radiusOf } from "../../viewport/look.ts";
import { SIDE_TITLES } from "../wording.ts";
import { ToolHeader } from "./tool-header.tsx";

export function PickTool({ pair }: { readonly pair: Pair }): ReactElement {
  const { picks } = pair;
  const up = useOptions((options) => registerOptions(options).up);
  const outcome = useDisplay(({ fit }) => (fit?.picks === picks ? fit.outcome : undefined));
  useEffect(() => fitPicks(picks, up), [picks, up]);
  const fit = typeof outcome === "string" ? undefined : outcome;
  const complete: readonly PickedPair[] = completePairs(picks);
  const lacking = LEAST_PAIRS - complete.length;
  const columns: TableColumn<PickedPair>[] = [
    { title: "Pair", cell: (_, index) => index + 1 },
    ...SIDES.map((side) => ({
      title: `${SIDE_TITLES[side]} (x, y, z)`,
      cell: (pick: PickedPair) =>
        pick[side]?.map((value) => formatCoordinate(value, radiusOf(pair[side]))).join(", ") ?? (
          <span className="muted">Click this spot on the {side}</span>
        ),
    })),
    { title: "Residual", className: "numeric", cell: (pick) => formatLength(fit?.residuals[complete.indexOf(pick)]) },
    {
      title: "Remove",
      className: "numeric",
      cell: (_, index) => (
        <IconButton
          icon={Trash2}
          label={`Remove pair ${index + 1}`}
          onPress={() => changePair(pair, () => ({ picks: picks.toSpliced(index, 1) }))}
        />
      ),
    },
  ];
  return (
    <>
      <ToolHeader pair={pair} pose={fit?.targetFromSource} given="points">
        Pick points{" "}
        <span className="muted">
          {lacking > 0 ? `${counted(lacking, "more pair")} needed` : counted(complete.length, "pair")}
        </span>
      </ToolHeader>
      {typeof outcome === "string" && <Notice>{outcome}</Notice>}
      {picks.length > 0 ? (
        <DataTable label="Point pairs" columns={columns} items={picks} />
      ) : (
        <p className="results-empty muted">
          Click a spot on the source, then the same spot on the target. Spread the pairs wide.
        </p>
      )}
    </>
  );
}
