import { Layers, Shapes } from "lucide-react";
import type { ReactElement } from "react";
import { attemptAnew } from "../../state/align/register.ts";
import { chooseCloud, scannedOf } from "../../state/complete/chosen.ts";
import { classifyCloud } from "../../state/complete/classify.ts";
import { completeScan } from "../../state/complete/complete.ts";
import { type CloudEntry, useWorkspace } from "../../state/workspace.ts";
import { WeightsList } from "../learning/weights-list.tsx";
import { CloudRow } from "../library/cloud-row.tsx";
import { LongList } from "../library/long-list.tsx";
import { TickedList } from "../library/ticked-list.tsx";
import { useTheme } from "../shared/theme.ts";
import { CELL_COLORS } from "./wording.ts";

/** Every cloud of the workspace. A click on a name chooses it. */
export function CloudList(): ReactElement {
  const workspace = useWorkspace();
  const { cloud: plain } = useTheme();
  const scanned = scannedOf(workspace);
  const isCompleting = workspace.completions.mode === "complete";
  const row = (entry: CloudEntry): ReactElement => {
    const { id } = entry;
    const view = isCompleting && scanned ? scanned.views.indexOf(entry) : -1;
    const ofWhole = isCompleting && scanned?.whole === entry && "Whole model";
    const tag = view < 0 ? ofWhole : `View ${view + 1}`;
    return (
      <CloudRow
        key={id}
        entry={entry}
        color={entry.color ?? (view < 0 ? plain : CELL_COLORS.observed)}
        isCurrent={id === scanned?.scanId}
        onShowAlone={() => chooseCloud(id)}
        actions={[
          { label: "Complete it", icon: Layers, run: () => attemptAnew((work) => completeScan(work, id)) },
          { label: "Classify it", icon: Shapes, run: () => attemptAnew((work) => classifyCloud(work, entry)) },
        ]}
      >
        {tag && <span className="tag clipped">{tag}</span>}
      </CloudRow>
    );
  };
  return (
    <>
      <WeightsList />
      <TickedList title="Clouds" count={workspace.clouds.length}>
        <LongList items={workspace.clouds}>{row}</LongList>
      </TickedList>
    </>
  );
}
