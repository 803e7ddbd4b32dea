import type { Heading, Legend } from "../content.ts";
import { type Box, EDGE, type Hotspot, type Pen } from "./pen.ts";

const PADDING = 9;
const HEADING_EDGE = 8;
const LONGEST_SWATCH_TEXT = 240;
const LINE = 17;
const RAMP_WIDTH = 128;
const SWATCH_WIDTH = 16;

/** A card in the top left corner, rimmed in the heading's colour. */
export function drawHeading(pen: Pen, { title, status, color }: Heading, viewWidth: number): Hotspot {
  pen.font(12, 600);
  const room = viewWidth - 2 * (HEADING_EDGE + PADDING + 2);
  // The title gives way to a short status, such as a verdict, and a long one gives way to the title.
  const shownTitle = pen.fit(title, Math.max(room / 3, room - pen.measure(`  ${status}`)));
  const titleWidth = pen.measure(`${shownTitle}  `);
  const shownStatus = pen.fit(status, room + 2 - titleWidth);
  const box = {
    x: HEADING_EDGE,
    y: HEADING_EDGE,
    width: titleWidth + pen.measure(shownStatus) + 2 * PADDING,
    height: 24,
  };
  const middle = box.y + box.height / 2 + 1;
  pen.card(box, pen.theme.surface, color, 1.5);
  pen.text(shownTitle, box.x + PADDING, middle, pen.theme.text);
  pen.text(shownStatus, box.x + PADDING + titleWidth, middle, color);
  return { id: "heading", name: `${title}: ${status}`, box };
}

/** Stacks legends up from the bottom right corner. */
export function drawLegends(pen: Pen, size: Pick<Box, "width" | "height">, legends: readonly Legend[]): Hotspot[] {
  const { theme } = pen;
  pen.font(11);
  let bottom = size.height - EDGE;
  return legends.map((legend) => {
    const isRamp = "ramp" in legend;
    const swatches = isRamp ? [legend.beyond ?? []].flat() : legend.swatches;
    const inner = Math.max(
      pen.measure(legend.title),
      ...(isRamp ? [RAMP_WIDTH, pen.measure(`${legend.low}    ${legend.high}`)] : []),
      ...swatches.map(({ text }) => Math.min(LONGEST_SWATCH_TEXT, pen.measure(text)) + SWATCH_WIDTH),
    );
    const rampHeight = isRamp ? 11 + LINE : 0;
    const height = 10 + LINE + rampHeight + swatches.length * LINE;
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
    }
    for (const [i, { color, text }] of swatches.entries()) {
      const y = top + rampHeight + (i + 1) * LINE;
      pen.circle(left + 5, y, 4.5, color);
      pen.text(pen.fit(text, LONGEST_SWATCH_TEXT), left + SWATCH_WIDTH, y, theme.mutedText);
    }
    const body = isRamp ? `${legend.low} to ${legend.high}` : legend.swatches.map(({ text }) => text).join(", ");
    return { id: `legend ${legend.title}`, name: `Legend: ${legend.title}, ${body}`, box };
  });
}
