import { ChevronLeft, ChevronRight } from "lucide-react";
import { memo, type ReactElement, useDeferredValue, useEffect, useRef, useState } from "react";
import { Cell, Column, Row, Table, TableBody, TableHeader } from "react-aria-components";
import { useShallow } from "zustand/react/shallow";
import type { Votes } from "../../../core/detection/types.ts";
import { type Selection, selectPeak, useSelection } from "../../../state/selection.ts";
import { type Search, useWorkspace } from "../../../state/workspace.ts";
import { IconButton } from "../../shared/buttons.tsx";
import { formatCoordinate, formatScore } from "../../shared/format.ts";
import { Swatch } from "../../shared/marks.tsx";
import { classColors } from "../../shared/palette.ts";
import { STATUS_TEXT } from "../peaks.ts";

/** A large scene can hold thousands of objects, and each row takes about a millisecond to draw. */
const ROWS_PER_PAGE = 10;

interface Shown extends Pick<Selection, "peak" | "classIndex"> {
  readonly search: Search;
}

/** Every peak, best first. Selecting a row selects its marker, and the other way round. */
export function PeakTable({ search }: { readonly search: Search }): ReactElement {
  const latest = useSelection(useShallow(({ peak, classIndex }): Shown => ({ search, peak, classIndex })));
  // The table is drawn after the view, in tasks of its own.
  const shown = useDeferredValue<Shown | null>(latest, null);
  return shown?.search.result.votes === search.result.votes ? (
    <PeakPage {...shown} />
  ) : (
    <div className="result-table peak-table" />
  );
}

const PeakPage = memo(function PeakPage({
  search: { result, model },
  peak: selected,
  classIndex,
}: Shown): ReactElement {
  const classColor = classColors(useWorkspace());
  const scroller = useRef<HTMLDivElement>(null);
  const { peaks, votes, threshold } = result;
  const top = Math.max(peaks[0].score, threshold);
  const percent = (score: number): string => `${(100 * score) / top}%`;

  const followed = selected ?? peaks.findIndex((peak) => peak.classIndex === classIndex);
  // A page that the user has turned to stays until something else is followed.
  const [turned, setTurned] = useState<{ first: number; followed: number; votes: Votes }>();
  const isTurned = turned?.votes === votes && (turned.followed === followed || followed < 0);
  const first = isTurned ? turned.first : ROWS_PER_PAGE * Math.floor(Math.max(followed, 0) / ROWS_PER_PAGE);
  const end = Math.min(first + ROWS_PER_PAGE, peaks.length);
  const turn = (rows: number): void => setTurned({ first: first + rows, followed, votes });
  useEffect(() => {
    scroller.current?.querySelectorAll("tbody tr")[followed - first]?.scrollIntoView({ block: "nearest" });
  }, [followed, first]);

  return (
    <div className="result-table peak-table" ref={scroller}>
      <Table
        aria-label="Peaks"
        selectionMode="single"
        selectedKeys={selected === null ? [] : [selected]}
        onSelectionChange={([key]) => selectPeak(key === undefined ? null : Number(key))}
      >
        <TableHeader>
          <Column aria-label="Rank">#</Column>
          <Column isRowHeader>Class</Column>
          <Column>Score</Column>
          <Column>Status</Column>
          <Column className="numeric">Centre (x, y, z)</Column>
          <Column className="numeric voters">Voters</Column>
        </TableHeader>
        <TableBody>
          {peaks.slice(first, end).map((peak, row) => (
            <Row
              key={`${peak.class} ${peak.center}`}
              id={first + row}
              textValue={peak.class}
              className={peak.classIndex === classIndex ? "of-class" : ""}
            >
              <Cell className="muted">{first + row + 1}</Cell>
              <Cell>
                <span className="class-name">
                  <Swatch color={classColor(peak.class)} />
                  <span className="clipped">{peak.class}</span>
                </span>
              </Cell>
              <Cell>
                <span className="score" title={`The line marks the threshold, ${threshold}`}>
                  {formatScore(peak.score)}
                  <span className="score-bar">
                    <span style={{ width: percent(peak.score), background: classColor(peak.class) }} />
                    <i style={{ left: percent(threshold) }} />
                  </span>
                </span>
              </Cell>
              <Cell className={peak.status === "found" ? "found" : "muted"}>{STATUS_TEXT[peak.status]}</Cell>
              <Cell className="numeric">
                {peak.center
                  .map((value) => formatCoordinate(value, model.model.classes[peak.classIndex].size))
                  .join(", ")}
              </Cell>
              <Cell className="numeric voters">{peak.voters.length.toLocaleString("en")}</Cell>
            </Row>
          ))}
        </TableBody>
      </Table>
      {peaks.length > ROWS_PER_PAGE && (
        <div className="peak-pages muted">
          <span role="status">
            {first + 1} to {end} of {peaks.length.toLocaleString("en")}
          </span>
          <IconButton
            icon={ChevronLeft}
            label="Stronger peaks"
            isDisabled={first === 0}
            onPress={() => turn(-ROWS_PER_PAGE)}
          />
          <IconButton
            icon={ChevronRight}
            label="Weaker peaks"
            isDisabled={end === peaks.length}
            onPress={() => turn(ROWS_PER_PAGE)}
          />
        </div>
      )}
    </div>
  );
});
