import { determinantOf, type Pose } from "../cloud/pose.ts";
import { InputError } from "../errors.ts";
import { counted } from "../text.ts";
import { parseDecimal } from "./decimal.ts";
import { quote, readBytes } from "./reading.ts";

const MAX_POSE_FILE_BYTES = 1 << 16;
const EXPECTED = "A pose file is four lines of four numbers.";
/** How far the last row may be from 0 0 0 1, which a computed inverse misses by rounding. */
const LAST_ROW_TOLERANCE = 1e-6;
/** A spreadsheet's error values, such as #N/A and #DIV/0!, are cells and not comments. */
const COMMENT = /(#(?!N\/A\b|[A-Z/0]+[!?])|%|\/\/).*/;
const TYPESET_MINUS = "\u2212";

/** Four lines of four numbers, each with the digits that read back exactly. */
export function formatPose(pose: Pose): string {
  return pose.map((row) => `${row.join(" ")}\n`).join("");
}

export async function readPose(name: string, data: Blob): Promise<Pose> {
  if (data.size > MAX_POSE_FILE_BYTES) throw new InputError(`${name}: The file is too large to be a pose. ${EXPECTED}`);
  return poseFromText(name, new TextDecoder().decode(await readBytes(data, 0, data.size)));
}

/** Reads a 4×4 matrix by rows, as CloudCompare writes it or as a spreadsheet or NumPy prints it. */
export function poseFromText(name: string, content: string): Pose {
  const fault = (cause: string): InputError => new InputError(`${name}: ${cause}`);
  const rows = content.split(/\r\n?|\n/).flatMap((line, index) =>
    line
      .replace(COMMENT, "")
      .replaceAll(TYPESET_MINUS, "-")
      .split("]")
      .map((text) => parseRow(text, (cause) => fault(`Line ${index + 1}: ${cause}`)))
      .filter((row) => row.length > 0),
  );
  if (rows.length !== 4) throw fault(`It has ${counted(rows.length, "row")} of numbers. ${EXPECTED}`);
  if (rows[3].some((value, column) => Math.abs(value - (column === 3 ? 1 : 0)) > LAST_ROW_TOLERANCE)) {
    throw fault(`The last row is ${rows[3].join(" ")}, not 0 0 0 1. The translation belongs in the last column.`);
  }
  if (isFlattening(rows)) throw fault("The matrix has no inverse: it would flatten the cloud.");
  return [...rows.slice(0, 3), [0, 0, 0, 1]];
}

/** Four numbers, or none. */
function parseRow(text: string, fault: (cause: string) => InputError): number[] {
  const cells = text.replace(/["[]/g, " ");
  // "1,5 2,5" would pass for four numbers.
  if (/\d,\d/.test(cells) && /\d(\s+|\s*;\s*)[-+\d]/.test(cells)) {
    throw fault(`${quote(text.trim())} has commas inside numbers. Write a point before decimals, and nothing else.`);
  }
  if (/\d\s*[,;]\s*[,;][\s,;]*[-+.\d]/.test(cells)) throw fault(`${quote(text.trim())} has an empty cell.`);
  const row = (cells.match(/[^\s,;]+/g) ?? []).map((word) => {
    const value = parseDecimal(word) ?? NaN;
    if (!Number.isFinite(value)) throw fault(`${quote(word)} is not a finite number. ${EXPECTED}`);
    return value;
  });
  if (row.length !== 0 && row.length !== 4) throw fault(`It has ${counted(row.length, "number")}. ${EXPECTED}`);
  return row;
}

/** The determinant against its bound, the product of the rows' lengths, so that the scale does not matter. */
function isFlattening(pose: Pose): boolean {
  const bound = pose.slice(0, 3).reduce((product, [x, y, z]) => product * Math.hypot(x, y, z), 1);
  return Math.abs(determinantOf(pose)) <= 1e-12 * bound;
}
