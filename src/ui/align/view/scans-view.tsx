import { type ReactElement, useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import { counted } from "../../../core/text.ts";
import type { MergeResult } from "../../../state/align/alignments.ts";
import { useDisplay } from "../../../state/align/display.ts";
import { placedScans } from "../../../state/align/merge.ts";
import { selectPoint } from "../../../state/selection.ts";
import { useViewSettings } from "../../../state/view.ts";
import { type CloudEntry, useWorkspace } from "../../../state/workspace.ts";
import { placeSideBySide } from "../../../viewer/side-by-side.ts";
import { usePointMarker } from "../../viewport/point-marker.ts";
import { SideBySide } from "../../viewport/view-toolbar.tsx";
import { Viewport } from "../../viewport/viewport.tsx";
import { useScanColor } from "../scan-colors.ts";
import { useScans, useShown } from "./use-scans.tsx";

/** A longer legend would cover the scans. The list has the same colours. */
const MOST_IN_LEGEND = 12;

interface Props {
  readonly scans: readonly CloudEntry[];
  /** Its scans are shown together, in place of `scans`. */
  readonly merge: MergeResult | null;
}

/** Any number of scans, each in its own colour. */
export function ScansView({ scans, merge }: Props): ReactElement {
  const workspace = useWorkspace();
  const singledOut = useDisplay((display) => display.singledOut?.scans);
  const { sideBySide } = useViewSettings();
  const placed = merge && placedScans(workspace, merge);
  const entries = placed ?? scans;
  const scanColor = useScanColor();
  const colors = entries.map(({ id }) => scanColor(id));
  const { blank, layers, legends, isPlain, guessedUp, colorBy } = useScans(entries, colors);
  const clouds = useWorkspace(useShallow(() => entries.map(({ cloud }) => cloud)));
  const canLayOut = !merge && clouds.length > 1;
  const placements = useMemo(
    () => (canLayOut && sideBySide ? placeSideBySide(clouds, blank.up) : []),
    [canLayOut, sideBySide, clouds, blank.up],
  );

  const framed = layers.map((layer, index) => ({
    ...layer,
    origin: placements[index]?.origin ?? layer.origin,
    pose: placed?.[index].pose,
  }));
  const shown = useShown(
    framed.filter((_, index) => !placed || !singledOut || singledOut.includes(placed[index].index)),
  );
  const marker = usePointMarker(shown);
  const named = entries
    .map(({ id, cloud }, index) => ({ id, text: cloud.name, color: colors[index], position: placements[index]?.foot }))
    .filter(({ id }) => shown.some((layer) => layer.id === id));
  const key = merge && {
    title: `${entries.length} of ${counted(merge.scans.length, "scan")} placed`,
    swatches: isPlain && named.length <= MOST_IN_LEGEND ? named : [],
  };
  const content = {
    ...blank,
    clouds: shown,
    framed,
    fromAbove: placements.length === 0,
    overlays: marker,
    labels: placements.length > 0 ? named : [],
    legends: [...(key ? [key] : []), ...legends],
  };
  const ofNoScans = workspace.clouds.length > 0 ? "Tick the scans to merge." : "Drop scans here to align them.";
  const ofRow = singledOut && "A scan that was not placed is not drawn.";
  return (
    <Viewport
      panes={[{ id: "scans", content, onPick: selectPoint }]}
      guessedUp={guessedUp}
      hint={entries.length === 0 ? ofNoScans : ofRow}
    >
      {colorBy}
      {canLayOut && <SideBySide />}
    </Viewport>
  );
}
