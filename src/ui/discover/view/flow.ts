export interface Size {
  readonly width: number;
  readonly height: number;
}

/** The middle of a box's bottom edge. y runs downwards from the top of the whole. */
export interface Foot {
  readonly x: number;
  readonly y: number;
}

export interface Flow extends Size {
  readonly feet: readonly Foot[];
}

/** Of the viewer, less its toolbar. */
const ASPECT = 1.8;
/** A caption is about as wide as so many margins. */
const CAPTION_MARGINS = 3.8;
const ASPECTS_TRIED = [0.4, 0.7, 1, 1.4, ASPECT, 2.4, 3.2, 5, 10];

/** Sets boxes as words are set in centred lines, about `aspect` times as wide as high in all. */
function flow(boxes: readonly Size[], aspect: number): Flow {
  const limit = Math.sqrt(aspect * boxes.reduce((area, { width, height }) => area + width * height, 0));
  const lines: { width: number; height: number; boxes: Size[] }[] = [];
  for (const box of boxes) {
    const last = lines.at(-1);
    const line = last && last.width + box.width / 2 <= limit ? last : { width: 0, height: 0, boxes: [] as Size[] };
    if (line !== last) lines.push(line);
    line.boxes.push(box);
    line.width += box.width;
    line.height = Math.max(line.height, box.height);
  }
  const feet: Foot[] = [];
  let y = 0;
  for (const line of lines) {
    y += line.height;
    let left = -line.width / 2;
    for (const { width } of line.boxes) {
      feet.push({ x: left + width / 2, y });
      left += width;
    }
  }
  return { feet, width: lines.reduce((widest, { width }) => Math.max(widest, width), 0), height: y };
}

function largestInView<Layout extends Size>(layouts: readonly Layout[]): Layout {
  const extent = ({ width, height }: Size): number => Math.max(width / ASPECT, height);
  return layouts.reduce((best, layout) => (extent(layout) < extent(best) ? layout : best));
}

/** The lines that show the boxes largest. */
export function flowToFit(boxes: readonly Size[]): Flow {
  return largestInView(ASPECTS_TRIED.map((aspect) => flow(boxes, aspect)));
}

export interface GroupedFlow extends Size {
  /** For each group: a place for its caption, and the feet of its boxes. */
  readonly groups: readonly { readonly caption: Foot; readonly feet: readonly Foot[] }[];
}

/** Each group is a block of its own, with a margin around it that grows with the whole. */
export function flowGroups(groups: readonly (readonly Size[])[]): GroupedFlow {
  const margin = 0.11 * Math.sqrt(groups.flat().reduce((area, { width, height }) => area + width * height, 0));
  return largestInView(
    ASPECTS_TRIED.map((aspect): GroupedFlow => {
      const blocks = groups.map((boxes) => flow(boxes, aspect));
      const whole = flowToFit(
        blocks.map(({ width, height }) => ({
          width: Math.max(width + margin, CAPTION_MARGINS * margin),
          height: height + margin,
        })),
      );
      const place = ({ feet, height }: Flow, caption: Foot): GroupedFlow["groups"][number] => ({
        caption,
        feet: feet.map(({ x, y }) => ({ x: caption.x + x, y: caption.y - height + y })),
      });
      return { ...whole, groups: blocks.map((block, group) => place(block, whole.feet[group])) };
    }),
  );
}
