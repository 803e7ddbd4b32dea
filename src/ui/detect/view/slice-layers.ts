import { gatherRows, spreadIndices } from "../../../core/arrays.ts";
import { AXES, add, scale, subtract } from "../../../core/cloud/cloud.ts";
import type { SearchResult } from "../../../core/detection/types.ts";
import type { Sliced } from "../../../state/detect/slice.ts";
import { type Legend, packHex } from "../../../viewer/content.ts";
import { formatScore } from "../../shared/format.ts";
import { mixColors } from "../../shared/palette.ts";
import type { Theme } from "../../shared/theme.ts";
import { sampleRamp } from "../../viewport/coloring.ts";
import type { CloudOverlay } from "./vote-layers.ts";

/** Odd, so that zero has a colour of its own. */
const LEVELS = 255;
/** Where the score is zero the scene shows through. */
const LEAST_OPACITY = 0.45;
/** The keypoints among which those on the plane are looked for. */
const MOST_KEYPOINTS = 200_000;

/** The sheet of scores, its rim, and the keypoints that it cuts, which show where it lies. */
export function sliceLayers(
  { slice, axis, at, className }: Sliced,
  { origin, keypoints, overview }: Pick<SearchResult, "origin" | "keypoints" | "overview">,
  isSigned: boolean,
  voxel: number,
  theme: Theme,
): { overlays: CloudOverlay[]; legend: Legend } {
  const { values, columns, rows, columnStep, rowStep } = slice;
  // One scale for every class and place, so that a plane that misses the objects looks faint.
  const { top } = overview;
  const colorAt = (share: number): string => {
    if (!isSigned)
      return mixColors(theme.surface, theme.voteRamp(Math.max(0, share)), Math.min(1, 8 * Math.abs(share)));
    return mixColors(theme.surface, share < 0 ? theme.against : theme.inFavour, Math.sqrt(Math.abs(share)));
  };
  const half = (LEVELS - 1) / 2;
  const colors = Uint32Array.from({ length: LEVELS }, (_, level) => {
    const share = level / half - 1;
    const opacity = Math.min(0.95, LEAST_OPACITY + 1.5 * Math.sqrt(Math.abs(share)));
    return packHex(colorAt(share), Math.round(255 * opacity));
  });
  const paint = new Uint32Array(values.length);
  for (let cell = 0; cell < values.length; cell++)
    paint[cell] = colors[Math.round(half * (1 + Math.max(-1, Math.min(1, values[cell] / top))))];

  const first = subtract(slice.corner, origin);
  const corners = Float32Array.from(
    [-0.5, rows - 0.5].flatMap((row) =>
      [-0.5, columns - 0.5].flatMap((column) => add(first, add(scale(columnStep, column), scale(rowStep, row)))),
    ),
  );
  const across = AXES.indexOf(axis);
  const level = at - origin[across];
  const { count, positions } = keypoints;
  const cut = spreadIndices(count, MOST_KEYPOINTS).filter(
    (key) => Math.abs(positions[3 * key + across] - level) < voxel / 2,
  );
  return {
    overlays: [
      { id: "slice", shape: "sheet", positions: corners, paint, columns },
      {
        id: "slice rim",
        shape: "strokes",
        positions: gatherRows(corners, 3, [0, 1, 1, 3, 3, 2, 2, 0]),
        paint: theme.mutedText,
      },
      {
        id: "slice cut",
        shape: "dots",
        pixels: 2.5,
        opacity: 0.8,
        positions: gatherRows(positions, 3, cut),
        paint: theme.text,
      },
    ],
    legend: {
      title: `Score: ${className}`,
      ramp: sampleRamp((fraction) => colorAt(isSigned ? 2 * fraction - 1 : fraction), 25),
      low: isSigned ? `−${formatScore(top)}` : "0",
      high: formatScore(top),
    },
  };
}
