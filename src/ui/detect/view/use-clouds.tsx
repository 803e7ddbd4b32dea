import { type ReactElement, useEffect, useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import { AXES } from "../../../core/cloud/cloud.ts";
import { isPclModel } from "../../../core/detection/types.ts";
import { requestNormals, requestWords } from "../../../state/derived-data.ts";
import { useOptions } from "../../../state/options.ts";
import { useViewSettings } from "../../../state/view.ts";
import { activeModel, type CloudEntry, useWorkspace } from "../../../state/workspace.ts";
import type { CloudLayer, Legend } from "../../../viewer/content.ts";
import { classColors, cloudColor } from "../../shared/palette.ts";
import { useTheme } from "../../shared/theme.ts";
import { coloringChoices, paintClouds, resolveColoring } from "../../viewport/coloring.ts";
import { cloudLayer, type Look, useLook } from "../../viewport/look.ts";
import { normalReader } from "../../viewport/point-readers.ts";
import { ColorBy } from "../../viewport/view-toolbar.tsx";

interface Clouds extends Look {
  readonly layers: readonly CloudLayer[];
  readonly legends: readonly Legend[];
  readonly colorBy: ReactElement;
}

/** Some clouds where their files put them, in the colouring that the user has chosen. */
export function useClouds(isShown: (entry: CloudEntry) => boolean): Clouds & { readonly shown: readonly CloudEntry[] } {
  const workspace = useWorkspace();
  const { modelId, searches } = workspace;
  const theme = useTheme();
  const shown = useWorkspace(useShallow(({ clouds }) => clouds.filter(isShown)));
  // These keep their identity while only names and colours change, so that the work below is not repeated.
  const clouds = useWorkspace(useShallow(() => shown.map(({ cloud }) => cloud)));
  const colorings = useMemo(() => coloringChoices(clouds, modelId !== null), [clouds, modelId]);
  const coloring = resolveColoring(
    useViewSettings((settings) => settings.coloring),
    colorings,
  );
  const model = activeModel(workspace)?.model;
  // The view stands on the axis that the user says objects stand on, so that a wrong one shows.
  const upright = useOptions(({ train }) => AXES.find((axis) => axis === train?.up));
  const level = upright ?? (model && !isPclModel(model) ? model.settings.up : undefined);
  const look = useLook(clouds[0], coloring.id, level ?? undefined);
  const { up } = look.blank;
  const painting = useMemo(() => {
    const sources = shown.map(({ id, cloud, normals }) => {
      const search = searches[id];
      return { cloud, normals, keypoints: search?.model.id === modelId ? search.result.keypoints : undefined };
    });
    return paintClouds(coloring, sources, up);
  }, [coloring, shown, searches, modelId, up]);

  useEffect(() => {
    const wanted = useWorkspace.getState().clouds.filter(({ cloud }) => clouds.includes(cloud));
    if (coloring.id === "normal")
      requestNormals(wanted.filter(({ cloud }) => !normalReader(cloud)).map(({ id }) => id));
    if (coloring.id === "word" && modelId !== null) requestWords(wanted.map(({ id }) => id));
  }, [coloring.id, clouds, modelId]);

  const classColor = classColors(workspace);
  return {
    ...look,
    shown,
    layers: shown.map((entry, at) =>
      cloudLayer(entry, painting.paints[at] ?? cloudColor(entry, classColor, theme.cloud)),
    ),
    legends: painting.legend ? [painting.legend] : [],
    colorBy: <ColorBy choices={colorings} chosen={coloring} setting="coloring" />,
  };
}

export function useSceneAlone(): ReturnType<typeof useClouds> {
  const sceneId = useWorkspace((workspace) => workspace.sceneId);
  return useClouds(({ id }) => id === sceneId);
}
