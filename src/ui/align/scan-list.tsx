import { Anchor, Move3d, Shuffle } from "lucide-react";
import type { ReactElement } from "react";
import { chooseSide, makeTestPair } from "../../state/align/choose.ts";
import { toggleHidden, useDisplay } from "../../state/align/display.ts";
import { type CloudEntry, useWorkspace } from "../../state/workspace.ts";
import { WeightsList } from "../learning/weights-list.tsx";
import { CloudRow } from "../library/cloud-row.tsx";
import { LongList } from "../library/long-list.tsx";
import { TickedList } from "../library/ticked-list.tsx";
import { sideOf, useScanColor } from "./scan-colors.ts";
import { SIDE_TITLES } from "./wording.ts";

/** Every cloud of the workspace, whatever it is to other tasks. */
export function ScanList(): ReactElement {
  const clouds = useWorkspace((workspace) => workspace.clouds);
  return (
    <>
      <WeightsList />
      <TickedList title="Scans" count={clouds.length}>
        <LongList items={clouds}>{(entry) => <ScanRow key={entry.id} entry={entry} />}</LongList>
      </TickedList>
    </>
  );
}

function ScanRow({ entry }: { readonly entry: CloudEntry }): ReactElement {
  const { id } = entry;
  const workspace = useWorkspace();
  const scanColor = useScanColor();
  const isHidden = useDisplay(({ hiddenIds }) => hiddenIds.includes(id));
  const isMany = workspace.alignments.mode === "many";
  const side = isMany ? undefined : sideOf(workspace, id);
  return (
    <CloudRow
      entry={entry}
      color={scanColor(id)}
      visibility={isMany || side ? { visible: !isHidden, toggle: () => toggleHidden(id) } : undefined}
      actions={[
        { label: "Use as source", icon: Move3d, run: () => chooseSide("source", id) },
        { label: "Use as target", icon: Anchor, run: () => chooseSide("target", id) },
        { label: "Make a test pair", icon: Shuffle, run: () => makeTestPair(entry) },
      ]}
    >
      {side && <span className="tag">{SIDE_TITLES[side]}</span>}
    </CloudRow>
  );
}
