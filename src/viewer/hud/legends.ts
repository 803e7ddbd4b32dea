import type { Legend } from "../content.ts";
import { type Box, EDGE, type Hotspot, type Pen } from "./pen.ts";

const PADDING = 9;
const LINE = 17;
const RAMP_WIDTH = 128;
const SWATCH_WIDTH = 16;

/** Stacks legends up from the bottom right corner. */
export function drawLegends(pen: Pen, size: Pick<Box, "width" | "height">, legends: readonly Legend[]): Hotspot[] {
  const { theme } = pen;
  pen.font(11);
  let bottom = size.height - EDGE;
  return legends.map((legend) => {
    const isRamp = "ramp" in legend;
    const bodyWidths = isRamp
      ? [RAMP_WIDTH, pen.measure(`${legend.low}    ${legend.high}`)]
      : legend.swatches.map(({ text }) => pen.measure(text) + SWATCH_WIDTH);
    const inner = Math.max(pen.measure(legend.title), ...bodyWidths);
    const height = 10 + LINE + (isRamp ? 11 + LINE : legend.swatches.length * LINE);
    const width = inner + 2 * PADDING;
    const box = { x: size.width - EDGE - width, y: bottom - height, width, height };
    bottom = box.y - 6;

    const left = box.x + PADDING;
    const top = box.y + 6 + LINE / 2;
    pen.card(box, theme.surface, theme.border);
    pen.text(legend.title, left, top, theme.text);
    if (isRamp) {
      const gradient = pen.context.createLinearGradient(left, 0, left + inner, 0);
      for (const [i, color] of legend.ramp.entries()) gradient.addColorStop(i / (legend.ramp.length - 1), color);
      pen.card({ x: left, y: top + 10, width: inner, height: 8 }, gradient);
      pen.text(legend.low, left, top + 12 + LINE, theme.mutedText);
      pen.text(legend.high, left + inner, top + 12 + LINE, theme.mutedText, "right");
    } else {
      for (const [i, { color, text }] of legend.swatches.entries()) {
        pen.circle(left + 5, top + (i + 1) * LINE, 4.5, color);
        pen.text(text, left + SWATCH_WIDTH, top + (i + 1) * LINE, theme.mutedText);
      }
    }
    const body = isRamp ? `${legend.low} to ${legend.high}` : legend.swatches.map(({ text }) => text).join(", ");
    return { id: `legend ${legend.title}`, name: `Legend: ${legend.title}, ${body}`, box };
  });
}
