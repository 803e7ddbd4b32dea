import type { CameraRig } from "../camera-rig.ts";
import type { Label } from "../content.ts";
import type { Box, Hotspot, Pen } from "./pen.ts";

const HEIGHT = 24;
const PADDING = 9;
const LONGEST_TEXT = 300;
const MARKER_RADIUS = 9;
/** Where a marker's label may stand, best first: to which side, and how many CSS pixels down. */
const SPOTS = [-40, 40, -70, 70, -100, 100].flatMap((down) => [1, -1].map((side) => ({ side, down })));

/** Draws each label where it covers no other, nor anything in `taken`. */
export function drawLabels(pen: Pen, rig: CameraRig, labels: readonly Label[], taken: readonly Box[]): Hotspot[] {
  const { theme } = pen;
  const boxes = [...taken];
  const isFree = (box: Box): boolean =>
    box.x >= 0 &&
    box.y >= 0 &&
    box.x + box.width <= rig.size.width &&
    box.y + box.height <= rig.size.height &&
    !boxes.some((other) => overlap(box, other));

  pen.font(12, 600);
  const placed = labels.flatMap((label) => {
    const at = rig.project(label.position);
    if (!at) return [];
    const text = pen.fit(label.text, LONGEST_TEXT);
    const width = pen.measure(text) + 2 * PADDING;
    const candidates = label.marker
      ? SPOTS.map(({ side, down }) => ({ x: side > 0 ? at.x + 24 : at.x - 24 - width, y: at.y + down - HEIGHT / 2 }))
      : [{ x: at.x - width / 2, y: at.y + 5 }];
    const box = candidates.map((corner) => ({ ...corner, width, height: HEIGHT })).find(isFree);
    if (box) boxes.push(box);
    return [{ label, at, text, box }];
  });

  for (const { label, at, text, box } of placed.toReversed()) {
    const { marker } = label;
    if (marker) drawMarker(pen, marker, at, box);
    if (!box) continue;
    if (marker) pen.card(box, marker.selected ? theme.text : theme.surface, marker.color, 1.5);
    const plain = marker && !marker.hollow ? theme.text : theme.mutedText;
    pen.text(text, box.x + PADDING, box.y + HEIGHT / 2 + 1, marker?.selected ? theme.surface : plain);
  }

  return placed.flatMap(({ label: { id, text, marker, onPress }, at, box }) => {
    // A marker whose label found no room can still be pressed.
    const area = box ?? (marker && { x: at.x - HEIGHT / 2, y: at.y - HEIGHT / 2, width: HEIGHT, height: HEIGHT });
    return area
      ? [{ id, name: marker ? `Marker: ${text}` : text, box: area, onPress, selected: marker?.selected }]
      : [];
  });
}

function drawMarker(pen: Pen, marker: NonNullable<Label["marker"]>, at: { x: number; y: number }, box?: Box): void {
  const { theme, context } = pen;
  if (box) {
    const x = box.x > at.x ? box.x + 1 : box.x + box.width;
    const y = box.y + HEIGHT / 2;
    const share = MARKER_RADIUS / Math.hypot(x - at.x, y - at.y);
    const start = [at.x + (x - at.x) * share, at.y + (y - at.y) * share] as const;
    pen.line([start, [x, y]], theme.background, 3.5);
    pen.line([start, [x, y]], theme.text, 1.25);
  }
  // An open ring with a rim, so that it shows on any colour and the votes show through it.
  pen.circle(at.x, at.y, MARKER_RADIUS, undefined, theme.background, 5.5);
  context.setLineDash(marker.hollow ? [2, 5] : []);
  pen.circle(at.x, at.y, MARKER_RADIUS, undefined, marker.selected ? theme.text : marker.color, 2.5);
  context.setLineDash([]);
}

function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
