import { type ReactElement, useEffect, useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import { isPclModel } from "../../core/detection/types.ts";
import { requestNormals, requestWords } from "../../state/derived-data.ts";
import { inspectPoint } from "../../state/detect.ts";
import { useViewSettings } from "../../state/view.ts";
import { activeModel, useWorkspace } from "../../state/workspace.ts";
import type { Label } from "../../viewer/content.ts";
import { placeSideBySide } from "../../viewer/side-by-side.ts";
import { classColors, cloudColor } from "../shared/palette.ts";
import { useTheme } from "../shared/theme.ts";
import { coloringChoices, paintClouds, resolveColoring } from "../viewport/coloring.ts";
import { cloudLayer, useLook } from "../viewport/look.ts";
import { normalReader } from "../viewport/point-readers.ts";
import { ColorBy, SideBySide } from "../viewport/view-toolbar.tsx";
import { Viewport } from "../viewport/viewport.tsx";
import { useAnnotations } from "./use-annotations.ts";

const VEIL_UNDER_VOTES = 0.2;

/** The visible clouds, with the scene's votes and peaks. */
export function DetectView(): ReactElement {
  const workspace = useWorkspace();
  const { clouds: entries, modelId, searches } = workspace;
  const settings = useViewSettings();
  const theme = useTheme();
  const shown = entries.filter(({ visible }) => visible);
  // These keep their identity while only names and colours change, so that the work below is not repeated.
  const clouds = useWorkspace(useShallow(() => shown.map(({ cloud }) => cloud)));
  const colorings = useMemo(() => coloringChoices(clouds, modelId !== null), [clouds, modelId]);
  const coloring = resolveColoring(settings.coloring, colorings);
  const model = activeModel(workspace)?.model;
  const { blank, guessedUp } = useLook(
    clouds[0],
    coloring.id,
    model && !isPclModel(model) ? (model.settings.up ?? undefined) : undefined,
  );
  const { up } = blank;
  const placements = useMemo(
    () => (settings.sideBySide && clouds.length > 1 ? placeSideBySide(clouds, up) : null),
    [clouds, up, settings.sideBySide],
  );
  const painting = useMemo(() => {
    const sources = entries
      .filter(({ visible }) => visible)
      .map(({ id, cloud, normals }) => {
        const search = searches[id];
        return { cloud, normals, keypoints: search?.model.id === modelId ? search.result.keypoints : undefined };
      });
    return paintClouds(coloring, sources, up);
  }, [coloring, entries, searches, modelId, up]);

  useEffect(() => {
    const wanted = useWorkspace.getState().clouds.filter(({ cloud }) => clouds.includes(cloud));
    if (coloring.id === "normal")
      requestNormals(wanted.filter(({ cloud }) => !normalReader(cloud)).map(({ id }) => id));
    if (coloring.id === "word" && modelId !== null) requestWords(wanted.map(({ id }) => id));
  }, [coloring.id, clouds, modelId]);

  const classColor = classColors(workspace);
  const layers = shown.map((entry, index) => ({
    ...cloudLayer(entry, painting.paints[index] ?? cloudColor(entry, classColor, theme.cloud)),
    origin: placements?.[index].origin ?? entry.cloud.origin,
  }));
  const captions = (placements ?? []).map(({ foot }, index): Label => {
    const { id, role, className, cloud } = shown[index];
    return { id: `caption ${id}`, text: role === "training" ? className : cloud.name, position: foot };
  });
  const annotations = useAnnotations(layers);
  const content = {
    ...blank,
    clouds: layers,
    overlays: annotations.overlays,
    labels: [...annotations.labels, ...captions],
    legends: [...annotations.legends, ...(painting.legend ? [painting.legend] : [])],
    // Colours that a legend explains are left as it shows them.
    veil: annotations.overlays.some(({ id }) => id === "votes") && !painting.legend ? VEIL_UNDER_VOTES : 0,
  };
  return (
    <Viewport
      panes={[{ id: "detect", content, onPick: inspectPoint }]}
      guessedUp={guessedUp}
      hint={entries.length === 0 ? "Drop a cloud here to search it." : undefined}
    >
      <ColorBy choices={colorings} chosen={coloring} setting="coloring" />
      {layers.length > 1 && <SideBySide />}
    </Viewport>
  );
}
