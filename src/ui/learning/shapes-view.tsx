import { type ReactElement, useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import { spreadIndices } from "../../core/arrays.ts";
import { tickedShapes, useTrainingPanel } from "../../state/learning/panel.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { placeSideBySide } from "../../viewer/side-by-side.ts";
import { cloudLayer, useLook } from "../viewport/look.ts";
import { Viewport } from "../viewport/viewport.tsx";
import { useShapeColor } from "./shape-colors.ts";

/** More would be specks. */
const MOST_SHOWN = 24;

/** The ticked shapes in rows, or an even sample of them. */
export function ShapesView(): ReactElement {
  const workspace = useWorkspace();
  const ticked = tickedShapes(workspace, useTrainingPanel());
  const entries = Array.from(spreadIndices(ticked.length, MOST_SHOWN), (index) => ticked[index]);
  const clouds = useWorkspace(useShallow(() => entries.map(({ cloud }) => cloud)));
  const { blank, guessedUp } = useLook(clouds[0], "single");
  const placements = useMemo(() => placeSideBySide(clouds, blank.up), [clouds, blank.up]);
  const colorOf = useShapeColor();
  const content = {
    ...blank,
    clouds: entries.map((entry, index) => ({ ...cloudLayer(entry, colorOf(entry)), origin: placements[index].origin })),
    labels: entries.map(({ id, cloud }, index) => ({ id, text: cloud.name, position: placements[index].foot })),
    legends:
      entries.length < ticked.length ? [{ title: `${entries.length} of ${ticked.length} shown`, swatches: [] }] : [],
  };
  const hint = workspace.clouds.length > 0 ? "Tick the shapes to train on." : "Drop shapes here to train on them.";
  return <Viewport panes={[{ id: "shapes", content }]} guessedUp={guessedUp} hint={hint} />;
}
