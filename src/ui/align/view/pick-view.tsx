import type { ReactElement } from "react";
import { pointAt, subtract } from "../../../core/cloud/cloud.ts";
import { SIDES } from "../../../state/align/alignments.ts";
import { changePair, type Pair } from "../../../state/align/pair.ts";
import { withoutLastPick, withPick } from "../../../state/align/picks.ts";
import type { Pane } from "../../viewport/pane.tsx";
import { Viewport } from "../../viewport/viewport.tsx";
import { sideColor } from "../scan-colors.ts";
import { SIDE_TITLES } from "../wording.ts";
import { useScans } from "./use-scans.tsx";

/** Each cloud in a view of its own, so that both can be turned to show the same spot. */
export function PickView({ pair }: { readonly pair: Pair }): ReactElement {
  const { source, target } = pair;
  const { blank, layers, legends, guessedUp, colorBy } = useScans(
    [target, source],
    [sideColor(target, "target"), sideColor(source, "source")],
  );
  const { text, mutedText } = blank.theme;
  const panes = SIDES.map((side): Pane => {
    const { id, cloud } = pair[side];
    const labels = pair.picks.flatMap(({ [side]: position }, index) =>
      position ? [{ id: `pick ${index}`, text: String(index + 1), position, marker: { color: text } }] : [],
    );
    const positions = Float32Array.from(labels.flatMap(({ position }) => subtract(position, cloud.origin)));
    return {
      id: side,
      content: {
        ...blank,
        clouds: layers.filter((layer) => layer.id === id),
        overlays: [{ id: "picks", shape: "dots", pixels: 5, positions, origin: cloud.origin, paint: text }],
        labels,
        legends,
        heading: { title: SIDE_TITLES[side], status: cloud.name, color: mutedText },
      },
      onPick: (point) =>
        point && changePair(pair, ({ picks }) => ({ picks: withPick(picks, side, pointAt(cloud, point.index)) })),
      onPivot: () => changePair(pair, ({ picks }) => ({ picks: withoutLastPick(picks, side) })),
    };
  });
  return (
    <Viewport panes={panes} guessedUp={guessedUp}>
      {colorBy}
    </Viewport>
  );
}
