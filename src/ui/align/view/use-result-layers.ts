import { useMemo } from "react";
import type { Pose } from "../../../core/cloud/pose.ts";
import { counted } from "../../../core/text.ts";
import { useDisplay } from "../../../state/align/display.ts";
import { cloudsOf, type Pair } from "../../../state/align/pair.ts";
import type { Content, Legend, OverlayLayer, Painter } from "../../../viewer/content.ts";
import { bulkRange, samplePoints } from "../../../viewer/sample.ts";
import { formatLength } from "../../shared/format.ts";
import { useTheme } from "../../shared/theme.ts";
import { HEAT_BINS, HEAT_COLORS, heatRange, paintDistances } from "../heat-map.ts";
import { matchEnds, slideAnnotations } from "./overlays.ts";

type Annotations = Pick<Content, "overlays" | "labels" | "legends">;

export const NO_ANNOTATIONS: Annotations = { overlays: [], labels: [], legends: [] };
/** Half an arrow's length over the longest side of the source. */
const ARROW_REACH = 0.45;
const WRONG_MATCH = { color: "#cc79a7", opacity: 0.4 };

export function useSlides({ source, result }: Pair): Annotations {
  const theme = useTheme();
  const slides = result?.slides;
  return useMemo(() => {
    if (!slides?.length) return NO_ANNOTATIONS;
    const points = samplePoints(source.cloud.positions);
    const ranges = [0, 1, 2].map((axis) =>
      bulkRange(
        points.map((point) => point.getComponent(axis)),
        0.02,
      ),
    );
    const reach = ARROW_REACH * Math.max(...ranges.map(([low, high]) => high - low));
    return { ...slideAnnotations(slides, reach, theme), legends: [] };
  }, [slides, source.cloud, theme]);
}

/** `pose` is the one at which the source is drawn. */
export function useMatchLines(pair: Pair, pose: Pose, isShown: boolean): Annotations {
  const { good } = useTheme();
  const matches = pair.result?.matches;
  if (!isShown || !matches) return NO_ANNOTATIONS;
  const agreeing = matches.agrees.reduce((sum, agrees) => sum + agrees, 0);
  const kinds = [
    { ...WRONG_MATCH, agrees: false, text: `${counted(matches.agrees.length - agreeing, "does", "do")} not` },
    { color: good, opacity: 0.9, agrees: true, text: `${counted(agreeing, "agrees", "agree")} with the pose` },
  ];
  const overlays = kinds.flatMap(({ color, opacity, agrees }): OverlayLayer[] => {
    const ends = {
      positions: matchEnds(matches, agrees, cloudsOf(pair), pose),
      origin: pair.target.cloud.origin,
      paint: color,
      opacity,
    };
    return [
      { ...ends, id: `matches ${agrees}`, shape: "lines" },
      { ...ends, id: `match ends ${agrees}`, shape: "dots", pixels: 4 },
    ];
  });
  return { overlays, labels: [], legends: [{ title: "Matches (a sample is drawn)", swatches: kinds.toReversed() }] };
}

/** The source's colours by its distance to the target, with their legend. */
export function useHeatMap({ result }: Pair, isShown: boolean): { paint: Painter; legends: Legend[] } | undefined {
  const doublings = useDisplay((display) => display.rangeDoublings);
  const distances = isShown ? result?.distances : undefined;
  const top = heatRange(result?.tolerance ?? 0, doublings);
  return useMemo(() => {
    if (!distances) return undefined;
    const high = formatLength(top);
    const beyond = { color: HEAT_COLORS[HEAT_BINS], text: `Further than ${high}` };
    const legend = { title: "Distance to the target", ramp: HEAT_COLORS.slice(0, HEAT_BINS), low: "0", high, beyond };
    return { paint: paintDistances(distances, top), legends: [legend] };
  }, [distances, top]);
}
