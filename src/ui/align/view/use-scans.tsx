import { type ReactElement, useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import { useDisplay } from "../../../state/align/display.ts";
import { registerOptions } from "../../../state/align/register.ts";
import { useOptions } from "../../../state/options.ts";
import { type Coloring, useViewSettings } from "../../../state/view.ts";
import { type CloudEntry, useWorkspace } from "../../../state/workspace.ts";
import type { CloudLayer, Legend } from "../../../viewer/content.ts";
import { coloringChoices, paintClouds, resolveColoring } from "../../viewport/coloring.ts";
import { cloudLayer, type Look, useLook } from "../../viewport/look.ts";
import { ColorBy } from "../../viewport/view-toolbar.tsx";

/** Heights and normals are those of each file's own frame, so they would not match where the scans do. */
const NOT_OFFERED: readonly Coloring[] = ["height", "normal", "word"];

interface Scans extends Look {
  /** In the order of the entries, where their files put them. */
  readonly layers: readonly CloudLayer[];
  /** Whether each scan is drawn in its one colour. */
  readonly isPlain: boolean;
  readonly legends: readonly Legend[];
  readonly colorBy: ReactElement;
}

/** The way up is that of the first scan, which stays in place. */
export function useScanLook(fixed: CloudEntry | undefined, coloring: Coloring = "single"): Look {
  const job = useWorkspace(({ alignments }) => (alignments.mode === "many" ? "merge" : "register"));
  const level = useOptions((options) => registerOptions({ register: options[job] }).up);
  const { blank, guessedUp } = useLook(fixed?.cloud, coloring, level);
  return { blank: { ...blank, fromAbove: true }, guessedUp };
}

/** Scans in their own colours, or in those that the user chose to colour by. The fixed one comes first. */
export function useScans(entries: readonly CloudEntry[], colors: readonly string[]): Scans {
  const clouds = useWorkspace(useShallow(() => entries.map(({ cloud }) => cloud)));
  const choices = useMemo(
    () =>
      coloringChoices(clouds, false)
        .filter(({ id }) => !NOT_OFFERED.includes(id))
        .map((choice) => (choice.id === "single" ? { ...choice, label: "Scan colours" } : choice)),
    [clouds],
  );
  const chosen = resolveColoring(useViewSettings().scanColoring, choices);
  const look = useScanLook(entries[0], chosen.id);
  const { up } = look.blank;
  const { paints, legend } = useMemo(
    () =>
      paintClouds(
        chosen,
        clouds.map((cloud) => ({ cloud })),
        up,
      ),
    [chosen, clouds, up],
  );
  return {
    ...look,
    layers: entries.map((entry, index) => cloudLayer(entry, paints[index] ?? colors[index])),
    isPlain: chosen.id === "single",
    legends: legend ? [legend] : [],
    colorBy: <ColorBy choices={choices} chosen={chosen} setting="scanColoring" />,
  };
}

/** Those that the user has not hidden. */
export function useShown(layers: readonly CloudLayer[]): CloudLayer[] {
  const hiddenIds = useDisplay((display) => display.hiddenIds);
  return layers.filter(({ id }) => !hiddenIds.includes(id));
}
