import { useEffect, useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import { add, distance, subtract, type Vec3 } from "../../core/cloud/cloud.ts";
import { requestNormals, requestWords } from "../../state/derived-data.ts";
import { type CloudEntry, useWorkspace } from "../../state/workspace.ts";
import type { CloudLayer, Content, Label } from "../../viewer/content.ts";
import { placeSideBySide } from "../../viewer/side-by-side.ts";
import { guessUpDirection, type UpDirection } from "../../viewer/up-direction.ts";
import { useAnnotations } from "../detect/use-annotations.ts";
import { classColors, cloudColor } from "../shared/palette.ts";
import { useTheme } from "../shared/theme.ts";
import { type ColoringChoice, coloringChoices, paintClouds, resolveColoring } from "./coloring.ts";
import { normalReader } from "./point-readers.ts";
import { useViewSettings } from "./view-settings.ts";

/** A point's diameter over the distance to its nearest neighbour: wide enough to close most gaps in a surface. */
const DIAMETER_IN_SPACINGS = 2.8;
/** Photographed colours carry their own shading, and need less. */
const RGB_LIGHTING = 0.6;
const VEIL_UNDER_VOTES = 0.2;

export interface View {
  readonly content: Content;
  readonly colorings: readonly ColoringChoice[];
  readonly coloring: ColoringChoice;
  readonly guessedUp: UpDirection;
}

/** Turns the workspace, the selection and the view settings into what the viewer draws. */
export function useView(): View {
  const workspace = useWorkspace();
  const { clouds: entries, modelId, searches } = workspace;
  const settings = useViewSettings();
  const theme = useTheme();
  const shown = entries.filter(({ visible }) => visible);
  // These keep their identity while only names and colours change, so that the work below is not repeated.
  const clouds = useWorkspace(useShallow(() => shown.map(({ cloud }) => cloud)));
  const guessedUp = useMemo(() => (clouds.length > 0 ? guessUpDirection(clouds[0]) : "+Z"), [clouds]);
  const up = settings.up ?? guessedUp;
  const placements = useMemo(
    () => (settings.sideBySide && clouds.length > 1 ? placeSideBySide(clouds, up) : null),
    [clouds, up, settings.sideBySide],
  );
  const originOf = (index: number): Vec3 => placements?.[index].origin ?? clouds[index].origin;

  const colorings = useMemo(() => coloringChoices(clouds, modelId !== null), [clouds, modelId]);
  const coloring = resolveColoring(settings.coloring, colorings);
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
  const layers = shown.map((entry, index) =>
    cloudLayer(entry, originOf(index), painting.paints[index] ?? cloudColor(entry, classColor, theme.cloud)),
  );
  const captions = (placements ?? []).map(({ foot }, index): Label => {
    const { id, role, className, cloud } = shown[index];
    return { id: `caption ${id}`, text: role === "training" ? className : cloud.name, position: foot };
  });
  const annotations = useAnnotations(layers);
  const content = {
    clouds: layers,
    overlays: annotations.overlays,
    labels: [...annotations.labels, ...captions],
    legends: [...annotations.legends, ...(painting.legend ? [painting.legend] : [])],
    up,
    eyeDome: Number(settings.eyeDome) * (coloring.id === "rgb" ? RGB_LIGHTING : 1),
    // Colours that a legend explains are left as it shows them.
    veil: annotations.overlays.some(({ id }) => id === "votes") && !painting.legend ? VEIL_UNDER_VOTES : 0,
    pointScale: settings.pointScale,
    theme,
  };
  return { content, colorings, coloring, guessedUp };
}

function cloudLayer({ id, cloud, info }: CloudEntry, origin: Vec3, paint: CloudLayer["paint"]): CloudLayer {
  const [x, y, z] = add(info.min, info.max);
  return {
    id,
    positions: cloud.positions,
    origin,
    paint,
    diameter: DIAMETER_IN_SPACINGS * (info.spacing ?? 0),
    sphere: { center: subtract([x / 2, y / 2, z / 2], cloud.origin), radius: distance(info.min, info.max) / 2 },
  };
}
