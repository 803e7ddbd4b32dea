import type { CameraRig } from "../camera-rig.ts";
import { EDGE, type Hotspot, type Pen } from "./pen.ts";

/** Okabe and Ito's vermilion, green and blue: the usual order, told apart by every reader. */
export const AXES = [
  { name: "X", direction: [1, 0, 0], color: "#e8743b" },
  { name: "Y", direction: [0, 1, 0], color: "#1fb58b" },
  { name: "Z", direction: [0, 0, 1], color: "#56a4e9" },
] as const;

const ARM = 27;
const TIP_RADIUS = 8;
const LONGEST_BAR = 110;

/** The files' axes, in the top right corner. Pressing one looks along it. */
export function drawAxisGizmo(pen: Pen, rig: CameraRig): Hotspot[] {
  const centerX = rig.size.width - EDGE - ARM - TIP_RADIUS;
  const centerY = EDGE + ARM + TIP_RADIUS;
  const tips = AXES.map((axis) => {
    const { x, y, z } = rig.viewDirection(axis.direction);
    return { ...axis, x: centerX + ARM * x, y: centerY - ARM * y, z };
  });
  pen.font(10, 700);
  for (const { name, color, x, y } of tips.toSorted((a, b) => a.z - b.z)) {
    const arm = [[centerX, centerY] as const, [x, y] as const];
    pen.line(arm, color, 2);
    pen.circle(x, y, TIP_RADIUS, color);
    pen.text(name, x, y + 0.5, "#10131a", "center");
  }
  return tips.map(({ name, direction, x, y }) => ({
    id: `axis ${name}`,
    name: `View from +${name}`,
    box: { x: x - 12, y: y - 12, width: 24, height: 24 },
    onPress: () => rig.lookAlong(direction),
  }));
}

/** A round length, true at the depth of the pivot, in the bottom left corner. */
export function drawScaleBar(pen: Pen, rig: CameraRig): Hotspot {
  const pixelsPerUnit = rig.pixelsPerUnit / rig.controls.getDistance();
  const length = roundLengthBelow(LONGEST_BAR / pixelsPerUnit);
  const width = length * pixelsPerUnit;
  const y = rig.size.height - EDGE - 2.5;
  const text = `${length} ${length === 1 ? "unit" : "units"}`;
  const corners = [0, 0, width, width].map((x, i) => [EDGE + 0.5 + x, i % 3 === 0 ? y - 4 : y] as const);
  pen.line(corners, pen.theme.mutedText, 1);
  pen.font(11);
  pen.text(text, EDGE + 5, y - 10, pen.theme.mutedText);
  return { id: "scale", name: `Scale bar: ${text}`, box: { x: EDGE, y: y - 18, width, height: 20 } };
}

/** The largest of 1, 2 and 5 times a power of ten that is at most `limit`. */
export function roundLengthBelow(limit: number): number {
  const [digits, exponent] = limit.toExponential().split("e");
  return Number(`${[5, 2, 1].find((digit) => digit <= Number(digits))}e${exponent}`);
}
