import { spreadIndices } from "../../../core/arrays.ts";
import { add, cross, normalized, scale, subtract, type Vec3 } from "../../../core/cloud/cloud.ts";
import { type Pose, transformPoint } from "../../../core/cloud/pose.ts";
import { nameSlide } from "../../../core/registration/reasons.ts";
import type { CloudPair, MatchLines, Slide } from "../../../core/registration/types.ts";
import type { Label, OverlayLayer, ViewerTheme } from "../../../viewer/content.ts";

/** More lines than this of one kind hide the clouds. */
const MOST_LINES = 60;
/** Lines are one pixel wide on most graphics cards, so a bold stroke is made of this many dots. */
const DOTS_IN_STROKE = 240;
/** Clear of the head, which the label's ring would cover. */
const LABEL_DOT = DOTS_IN_STROKE / 6;
/** Of an arrow's head, as shares of the arrow's reach. */
const HEAD = { length: 0.12, width: 0.06 };
const TURN_RADIUS = 0.5;
const TURN_RADIANS = 1.6 * Math.PI;

/** The ends of some of the matches that agree with the result, or of those that do not, about the target's origin. */
export function matchEnds(matches: MatchLines, agreeing: boolean, clouds: CloudPair, pose: Pose): Float32Array {
  const ofKind = [...matches.agrees.keys()].filter((match) => Boolean(matches.agrees[match]) === agreeing);
  const ends = Array.from(spreadIndices(ofKind.length, MOST_LINES), (index) => {
    const [from, to] = [matches.source, matches.target].map((points): Vec3 => {
      const at = 3 * ofKind[index];
      return [points[at], points[at + 1], points[at + 2]];
    });
    return [subtract(transformPoint(pose, add(clouds.source.origin, from)), clouds.target.origin), to];
  });
  return Float32Array.from(ends.flat(2));
}

function stroke(at: (fraction: number) => Vec3): Vec3[] {
  return Array.from({ length: DOTS_IN_STROKE + 1 }, (_, dot) => at(dot / DOTS_IN_STROKE));
}

/** A double-headed arrow about zero: straight for a shift, and around the axis for a turn. Its shaft comes first. */
export function slideArrow({ kind, axis }: Slide, reach: number): Vec3[] {
  const across = normalized(cross(axis, Math.abs(axis[2]) < 0.9 ? [0, 0, 1] : [1, 0, 0]));
  const third = cross(axis, across);
  const around = (angle: number): Vec3 => add(scale(across, Math.cos(angle)), scale(third, Math.sin(angle)));
  const shaft = stroke((fraction) =>
    kind === "shift"
      ? scale(axis, reach * (2 * fraction - 1))
      : scale(around(TURN_RADIANS * fraction), TURN_RADIUS * reach),
  );
  const heads = [shaft, shaft.toReversed()].flatMap(([tip, next]) => {
    const back = normalized(subtract(next, tip));
    const side = kind === "shift" ? across : axis;
    // Four barbs, so that the head shows from every side.
    return [side, cross(back, side)].flatMap((outward) =>
      [HEAD.width, -HEAD.width].flatMap((width) => {
        const barb = add(scale(back, HEAD.length * reach), scale(outward, width * reach));
        return stroke((fraction) => add(tip, scale(barb, fraction)));
      }),
    );
  });
  return [...shaft, ...heads];
}

export function slideAnnotations(
  slides: readonly Slide[],
  reach: number,
  theme: ViewerTheme,
): { overlays: OverlayLayer[]; labels: Label[] } {
  const arrows = slides.map((slide) => slideArrow(slide, reach));
  const dots = arrows.map((arrow, index) => ({
    positions: Float32Array.from(arrow.flat()),
    origin: slides[index].through,
  }));
  return {
    overlays: [
      ...dots.map(
        (arrow, index): OverlayLayer => ({
          ...arrow,
          id: `rim ${index}`,
          shape: "dots",
          pixels: 6,
          paint: theme.background,
        }),
      ),
      ...dots.map(
        (arrow, index): OverlayLayer => ({
          ...arrow,
          id: `slide ${index}`,
          shape: "dots",
          pixels: 3,
          paint: theme.text,
        }),
      ),
    ],
    labels: slides.map((slide, index) => ({
      id: `slide ${index}`,
      text: `Can ${nameSlide(slide)}`,
      position: add(slide.through, arrows[index][LABEL_DOT]),
      marker: { color: theme.text },
    })),
  };
}
