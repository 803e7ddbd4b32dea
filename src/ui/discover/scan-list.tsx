import { memo, type ReactElement, useMemo } from "react";
import { showAlone, useDisplay } from "../../state/discover/display.ts";
import { tickScans } from "../../state/discover/scans.ts";
import { type CloudEntry, useWorkspace } from "../../state/workspace.ts";
import { CloudRow } from "../library/cloud-row.tsx";
import { LongList } from "../library/long-list.tsx";
import { TickedList } from "../library/ticked-list.tsx";
import { distinctColor } from "../shared/palette.ts";
import { useTheme } from "../shared/theme.ts";
import { useResult, useTicked } from "./use-scans.ts";

const TICKING = "Choose the scans";

/** Every cloud of the workspace, with a tick on those whose objects are to be sorted. */
export function ScanList(): ReactElement {
  const clouds = useWorkspace((workspace) => workspace.clouds);
  const ticked = new Set(useTicked());
  const result = useResult();
  const aloneId = useDisplay((display) => display.aloneId);
  const { cloud: plain } = useTheme();
  const topicOfCloud = useMemo(
    () => new Map(result?.segmented ? result.inputs.map(({ id }, scan) => [id, result.topicOfSegment[scan]]) : []),
    [result],
  );
  const tickAll = (isTicked: boolean): void =>
    tickScans(
      clouds.map(({ id }) => id),
      isTicked,
      TICKING,
    );
  return (
    <TickedList title="Scans" count={clouds.length} ticked={ticked.size} onTickAll={tickAll}>
      <LongList items={clouds}>
        {(entry) => {
          const topic = topicOfCloud.get(entry.id);
          return (
            <ScanRow
              key={entry.id}
              entry={entry}
              isTicked={ticked.has(entry)}
              isAlone={entry.id === aloneId}
              color={topic === undefined ? (entry.color ?? plain) : distinctColor(topic)}
              className={topic === undefined ? undefined : result?.classes.names[topic]}
            />
          );
        }}
      </LongList>
    </TickedList>
  );
}

interface RowProps {
  readonly entry: CloudEntry;
  readonly isTicked: boolean;
  readonly isAlone: boolean;
  readonly color: string;
  /** Of a cloud that is one object. */
  readonly className?: string;
}

const ScanRow = memo(function ScanRow({ entry, isTicked, isAlone, color, className }: RowProps): ReactElement {
  const { id, cloud } = entry;
  return (
    <CloudRow
      entry={entry}
      color={color}
      isCurrent={isAlone}
      tick={
        <input
          type="checkbox"
          aria-label={`Use ${cloud.name}`}
          checked={isTicked}
          onChange={() => tickScans([id], !isTicked, TICKING)}
        />
      }
      onShowAlone={() => showAlone(isAlone ? null : id)}
      actions={[]}
    >
      {className && <span className="tag clipped">{className}</span>}
    </CloudRow>
  );
});
