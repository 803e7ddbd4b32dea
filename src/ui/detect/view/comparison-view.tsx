import type { ReactElement } from "react";
import type { SlicePlane } from "../../../state/detect/slice.ts";
import { useComparedSearches } from "../../../state/detect/threshold.ts";
import { METHOD_TITLES } from "../../../state/detect/train.ts";
import { useSelection } from "../../../state/selection.ts";
import { activeSearch, type Search, useWorkspace } from "../../../state/workspace.ts";
import type { Content } from "../../../viewer/content.ts";
import { formatDuration } from "../../shared/format.ts";
import { useTheme } from "../../shared/theme.ts";
import type { Pane } from "../../viewport/pane.tsx";
import { Viewport } from "../../viewport/viewport.tsx";
import { SliceControls, useSlicePlane } from "./slice-controls.tsx";
import { useResultAnnotations } from "./use-annotations.ts";
import { useSceneAlone } from "./use-clouds.tsx";

/** The scene as each method sees it, through one camera. */
export function ComparisonView(): ReactElement {
  const { blank, guessedUp, layers, legends, colorBy } = useSceneAlone();
  const [first, second] = useComparedSearches();
  const plane = useSlicePlane();
  const panes = [
    useMethodPane("first method", first, { ...blank, clouds: layers, bare: true }, plane),
    useMethodPane("second method", second, { ...blank, clouds: layers, legends }, plane),
  ];
  return (
    <>
      <Viewport panes={panes} guessedUp={guessedUp}>
        {colorBy}
      </Viewport>
      {plane && <SliceControls plane={plane} />}
    </>
  );
}

function useMethodPane(id: string, search: Search, scene: Content, plane: SlicePlane | undefined): Pane {
  const theme = useTheme();
  const { classes, settings } = search.model.model;
  // The chosen class is one of the model in use, which may be a third.
  const chosen = useSelection((selection) => selection.classIndex);
  const className = useWorkspace(activeSearch)?.model.model.classes[chosen ?? -1]?.name;
  const own = classes.findIndex(({ name }) => name === className);
  const classIndex = own < 0 ? null : own;
  const annotations = useResultAnnotations({ search, layer: scene.clouds[0], plane, classIndex, peak: null });
  const found = search.result.detections.length;
  const heading = {
    title: METHOD_TITLES[settings.method],
    status: `${found} found in ${formatDuration(search.ms)}`,
    color: found > 0 ? theme.good : theme.mutedText,
  };
  const legends = [...annotations.legends, ...scene.legends];
  return { id, linked: true, content: { ...scene, ...annotations, legends, heading } };
}
