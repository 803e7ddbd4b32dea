import { ByteWindow, readTextChunks } from "./byte-window.ts";
import { findKittiWidth } from "./kitti.ts";
import { readNpyHeader } from "./npy/header.ts";
import { identify } from "./signatures.ts";
import { hasAllAxes } from "./text/header.ts";
import { findLayout, type Layout } from "./text/layout.ts";

const SAMPLE_BYTES = 1 << 15;
/** A matrix or a few labels have fewer rows. */
const LEAST_ROWS = 5;
/** A list of boxes or detections has words in it, and fewer rows than this. */
const LEAST_DESCRIBED_ROWS = 100;
/** A trajectory has twelve numbers a line, and descriptors more. */
const MOST_UNNAMED_COLUMNS = 11;

/** Whether the start of a file is that of a cloud. It may also say no by throwing an `InputError`. */
export async function holdsPoints(name: string, data: Blob): Promise<boolean> {
  const kind = await identify(name, data);
  if (kind === "KITTI") return data.size / (4 * (await findKittiWidth(data))) >= LEAST_ROWS;
  if (kind === "NumPy") return (await readNpyHeader(data)).rows >= LEAST_ROWS;
  if (kind !== "XYZ" && kind !== "CSV") return true;
  const layout = await sampleLayout(data);
  const { header, isText, rows } = layout;
  if (hasWords(layout) && rows.length < LEAST_DESCRIBED_ROWS) return false;
  return header ? hasAllAxes(header.names) : rows.length >= LEAST_ROWS && isText.length <= MOST_UNNAMED_COLUMNS;
}

/** Whether a file is a table with a column of words, which its cloud leaves out. */
export async function hasWordColumn(name: string, data: Blob): Promise<boolean> {
  return (await identify(name, data)) === "CSV" && hasWords(await sampleLayout(data));
}

async function sampleLayout(data: Blob): Promise<Layout> {
  const window = new ByteWindow(readTextChunks(data.slice(0, SAMPLE_BYTES), () => {}));
  await window.require(Infinity);
  return findLayout(await window.lines());
}

function hasWords({ rows, isText }: Layout): boolean {
  return rows.some(({ cells }) => cells.some((cell, column) => isText[column] && typeof cell === "string"));
}
