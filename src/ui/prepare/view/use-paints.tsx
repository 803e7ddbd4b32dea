import { type ReactElement, useEffect, useMemo } from "react";
import { insideTest } from "../../../core/cloud/region.ts";
import { requestNormals } from "../../../state/derived-data.ts";
import { useDrafts } from "../../../state/prepare/drafts.ts";
import { useViewSettings } from "../../../state/view.ts";
import type { CloudEntry } from "../../../state/workspace.ts";
import { type Legend, marking, type Paint } from "../../../viewer/content.ts";
import { guessUpDirection } from "../../../viewer/up-direction.ts";
import { SIDE_COLORS } from "../../shared/palette.ts";
import { coloringChoices, paintClouds, resolveColoring } from "../../viewport/coloring.ts";
import { type Look, useLook } from "../../viewport/look.ts";
import { normalReader } from "../../viewport/point-readers.ts";
import { ColorBy } from "../../viewport/view-toolbar.tsx";
import { useRegion } from "../region.ts";
import { useCloudColor } from "../use-cloud-color.ts";

const DOOMED = "#e0523d";

interface Paints extends Look {
  /** One for each of the shown clouds. */
  readonly paints: readonly Paint[];
  readonly legends: readonly Legend[];
  readonly colorBy: ReactElement;
}

/** The colouring that the user chose, with what a crop would take from the chosen clouds marked. */
export function usePaints(shown: readonly CloudEntry[], chosen: readonly CloudEntry[]): Paints {
  const choices = useMemo(
    () =>
      coloringChoices(
        shown.map(({ cloud }) => cloud),
        false,
      ).filter(({ id }) => id !== "word"),
    [shown],
  );
  const settings = useViewSettings();
  const coloring = resolveColoring(settings.coloring, choices);
  const first = shown.at(0)?.cloud;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new guess after each edit could turn the view over
  const guessedUp = useMemo(() => (first ? guessUpDirection(first) : "+Z"), [first?.name]);
  const up = settings.up ?? guessedUp;
  const { blank } = useLook(undefined, coloring.id);
  const painting = useMemo(() => paintClouds(coloring, shown, up), [coloring, shown, up]);
  useEffect(() => {
    const lacking = shown.filter(({ cloud, normals }) => !normalReader(cloud, normals));
    if (coloring.id === "normal" && lacking.length > 0) requestNormals(lacking.map(({ id }) => id));
  }, [coloring.id, shown]);

  const colorOf = useCloudColor();
  // As text, so that the same colours do not paint the clouds anew.
  const colors = shown.map(colorOf).join();
  const region = useRegion();
  const keep = useDrafts((drafts) => drafts.keep);
  const marked = keep === "both" ? SIDE_COLORS.source : DOOMED;
  const paints = useMemo(
    () =>
      shown.map((entry, at): Paint => {
        const paint = painting.paints[at] ?? colors.split(",")[at];
        if (typeof region === "string" || !chosen.includes(entry)) return paint;
        const isInside = insideTest(entry.cloud, region);
        const staysInside = keep !== "outside";
        return marking(paint, marked, (index) => isInside(index) !== staysInside);
      }),
    [shown, chosen, painting, colors, region, keep, marked],
  );
  const key = { title: "Crop", swatches: [{ color: marked, text: keep === "both" ? "Split off" : "Removed" }] };
  return {
    blank: { ...blank, up },
    guessedUp,
    paints,
    legends: [...(typeof region === "string" ? [] : [key]), ...(painting.legend ? [painting.legend] : [])],
    colorBy: <ColorBy choices={choices} chosen={coloring} setting="coloring" />,
  };
}
