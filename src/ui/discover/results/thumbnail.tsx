import { memo, type ReactElement, useLayoutEffect, useRef } from "react";
import { boundsOf, type Vec3 } from "../../../core/cloud/cloud.ts";
import type { Discovered } from "../../../state/discover/discoveries.ts";
import { UP_DIRECTIONS, type UpDirection } from "../../../viewer/up-direction.ts";
import { distinctColor, mixColors } from "../../shared/palette.ts";
import { useTheme } from "../../shared/theme.ts";
import { ontoStage, type Stage, stageFor } from "../view/stage.ts";

/** Radians: the view is from a little above and aside, which shows depth. */
const TILT = 0.25;
const TURN = 0.35;
/** How far the colour gives way to the page's, from the furthest points to the nearest. */
const SHADES = [0.5, 0.25, 0];

/** Looks at the broad side of points that stand along z. */
function broadside(points: Float32Array, sign: number): Stage {
  let [xx, xy, yy] = [0, 0, 0];
  for (let at = 0; at < points.length; at += 3) {
    xx += points[at] ** 2;
    xy += points[at] * points[at + 1];
    yy += points[at + 1] ** 2;
  }
  const angle = Math.atan2(2 * xy, xx - yy) / 2 + TURN;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [level, rise] = [Math.cos(TILT), Math.sin(TILT)];
  const right: Vec3 = [sign * cos, sign * sin, 0];
  return {
    right,
    top: [-sin * rise, cos * rise, sign * level],
    front: [sin * level, -cos * level, sign * rise],
  };
}

function draw(canvas: HTMLCanvasElement, points: Float32Array, colors: readonly string[]): void {
  // A canvas in main memory takes hundreds of small dots much faster than one on the graphics card.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) return;
  const side = canvas.width;
  const { min, max } = boundsOf(points);
  const scale = (0.86 * side) / (Math.max(max[0] - min[0], max[1] - min[1]) || 1);
  const dot = side / (points.length > 300 ? 32 : 24);
  const [left, bottom] = [0, 1].map((axis) => (side - scale * (max[axis] - min[axis])) / 2);
  context.clearRect(0, 0, side, side);
  for (const [shade, color] of colors.entries()) {
    context.fillStyle = color;
    for (let at = 0; at < points.length; at += 3) {
      const nearness = (points[at + 2] - min[2]) / (max[2] - min[2] || 1);
      if (Math.min(colors.length - 1, Math.floor(nearness * colors.length)) !== shade) continue;
      const [x, y] = [left + scale * (points[at] - min[0]), bottom + scale * (points[at + 1] - min[1])];
      context.fillRect(x - dot / 2, side - y - dot / 2, dot, dot);
    }
  }
}

interface Props {
  readonly result: Discovered;
  readonly segment: number;
  /** In CSS pixels. */
  readonly side: number;
  /** The view's, which serves where the scan's own is not known. */
  readonly up: UpDirection;
}

/** A segment in its class's colour, scaled to fit. */
export function Thumbnail({ result, segment, side, up }: Props): ReactElement {
  const { outline, scan } = result.segments[segment];
  const ownUp = result.scans[scan].up;
  // A single object has no ground to tell which end of the axis is up, and the view may know.
  const isFlipped = result.segmented && ownUp?.some((component, axis) => component * UP_DIRECTIONS[up].up[axis] < 0);
  const look = ownUp ? (isFlipped ? -1 : 1) : up;
  return <Outline outline={outline} look={look} side={side} color={distinctColor(result.topicOfSegment[segment])} />;
}

interface OutlineProps {
  readonly outline: Float32Array;
  /** The way up, or the sign of z for an outline that has been stood along it. */
  readonly look: UpDirection | 1 | -1;
  readonly side: number;
  readonly color: string;
}

const Outline = memo(function Outline({ outline, look, side, color }: OutlineProps): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { surface, text } = useTheme();
  const pixels = Math.round(side * Math.min(2, devicePixelRatio));
  useLayoutEffect(() => {
    if (!canvas.current) return;
    Object.assign(canvas.current, { width: pixels, height: pixels });
    const points = ontoStage(outline, typeof look === "number" ? broadside(outline, look) : stageFor(look));
    const strong = mixColors(color, text, 0.15);
    draw(
      canvas.current,
      points,
      SHADES.map((share) => mixColors(strong, surface, share)),
    );
  }, [outline, look, color, surface, text, pixels]);
  return <canvas ref={canvas} style={{ width: side, height: side }} />;
});
