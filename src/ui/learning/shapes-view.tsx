import type { ReactElement } from "react";
import { spreadIndices } from "../../core/arrays.ts";
import { tickedShapes, useTrainingPanel } from "../../state/learning/panel.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { CloudGallery } from "../viewport/cloud-gallery.tsx";
import { useLook } from "../viewport/look.ts";
import { useShapeColor } from "./shape-colors.ts";

/** More would be specks. */
const MOST_SHOWN = 24;

/** The ticked shapes in rows, or an even sample of them. */
export function ShapesView(): ReactElement {
  const workspace = useWorkspace();
  const ticked = tickedShapes(workspace, useTrainingPanel());
  const colorOf = useShapeColor();
  const items = Array.from(spreadIndices(ticked.length, MOST_SHOWN), (index) => ticked[index]).map((entry) => ({
    entry,
    caption: entry.cloud.name,
    color: colorOf(entry),
  }));
  return (
    <CloudGallery
      look={useLook(ticked.at(0)?.cloud, "single")}
      items={items}
      hint={workspace.clouds.length > 0 ? "Tick the shapes to train on." : "Drop shapes here to train on them."}
      note={items.length < ticked.length ? `${items.length} of ${ticked.length} shown` : undefined}
    />
  );
}
