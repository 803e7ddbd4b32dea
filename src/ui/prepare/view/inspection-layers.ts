import { gatherRows, spreadIndices } from "../../../core/arrays.ts";
import { type Cloud, pointAt } from "../../../core/cloud/cloud.ts";
import type { Inspection } from "../../../core/features/inspect.ts";
import type { OverlayLayer, ViewerTheme } from "../../../viewer/content.ts";
import { distinctColor } from "../../shared/palette.ts";
import { arrow, boldLines, sphereOutline, thinLines } from "../../shared/shapes.ts";

export const RADIUS_COLORS = { normal: distinctColor(5), feature: distinctColor(6) };

const MOST_NEIGHBOURS_DRAWN = 100_000;
/** The spheres show through even where the neighbours are dense. */
const NEIGHBOUR_OPACITY = 0.6;
const ARROW_IN_RADII = 1.6;

/** Each radius as a sphere with the neighbours in it, the smaller on top, and the normal as an arrow. */
export function inspectionLayers(
  cloud: Cloud,
  index: number,
  inspection: Inspection,
  theme: ViewerTheme,
): OverlayLayer[] {
  const { normal, settings } = inspection;
  const center = pointAt(cloud, index);
  const kinds = (["feature", "normal"] as const).toSorted((a, b) => settings[`${b}Radius`] - settings[`${a}Radius`]);
  const spheres = kinds.flatMap((kind): OverlayLayer[] => {
    const neighbours = inspection[`${kind}Neighbours`];
    const drawn = gatherRows(neighbours, 1, spreadIndices(neighbours.length, MOST_NEIGHBOURS_DRAWN));
    const paint = RADIUS_COLORS[kind];
    const dots = { positions: gatherRows(cloud.positions, 3, drawn), origin: cloud.origin, paint };
    return [
      { ...dots, id: `${kind} neighbours`, shape: "dots", pixels: 7, opacity: NEIGHBOUR_OPACITY },
      thinLines(`${kind} radius`, sphereOutline(center, settings[`${kind}Radius`], normal ?? [0, 0, 1]), paint),
    ];
  });
  if (!normal) return spheres;
  const length = ARROW_IN_RADII * settings[`${kinds[0]}Radius`];
  return [...spheres, ...boldLines("normal", arrow(center, normal, length), theme.text, theme.background)];
}
