import { bytesOf } from "../arrays.ts";
import { type Cloud, createCloud, type Field, type FieldValues, type Viewpoint } from "../cloud/cloud.ts";
import { InputError } from "../errors.ts";
import { counted } from "../text.ts";

type Floats = Float32Array | Float64Array;

/** The least magnitude that rounds to infinity in float32, which analysis uses. */
const FLOAT32_OVERFLOW = 2 ** 128 - 2 ** 103;

/** A file's rows, before those without a position are dropped. */
export interface PointTable {
  /** x, y, z of each row. */
  readonly coordinates: Floats;
  readonly fields: readonly Field[];
  readonly viewpoint?: Viewpoint;
}

/** The same, with each axis apart. */
export interface Columns extends Omit<PointTable, "coordinates"> {
  readonly axes: readonly FieldValues[];
}

/** Makes the cloud of the rows whose coordinates are finite. It takes over the table's arrays. */
export function cloudFromTable(name: string, { coordinates, fields, viewpoint }: PointTable): Cloud {
  const rows = coordinates.length / 3;
  if (rows === 0) throw new InputError("The cloud has no points.");
  const runs = finiteRuns(coordinates);
  const kept = runs.reduce((sum, row, index) => (index % 2 === 0 ? sum - row : sum + row), 0);
  if (kept === rows) return createCloud(name, coordinates, { viewpoint, fields });
  if (kept === 0) throw new InputError(`The cloud has no points: of ${counted(rows, "row")}, none is finite.`);
  return createCloud(name, keepRuns(coordinates, 3, runs), {
    viewpoint,
    fields: fields.map((field) => ({ ...field, values: keepRuns(field.values, field.width, runs) })),
    dropped: rows - kept,
  });
}

/** Joins the axes, in the precision given. */
export function tableFromColumns(
  { axes, ...rest }: Columns,
  Precision: Float32ArrayConstructor | Float64ArrayConstructor,
): PointTable {
  const coordinates = new Precision(3 * axes[0].length);
  for (const [axis, values] of axes.entries()) {
    for (let row = 0; row < values.length; row++) coordinates[3 * row + axis] = Number(values[row]);
  }
  return { ...rest, coordinates };
}

/** The start and the end of each run of rows that have a position. */
function finiteRuns(coordinates: Floats): number[] {
  const runs: number[] = [];
  const rows = coordinates.length / 3;
  for (let start = endOfGap(coordinates, 0); start < rows; ) {
    const end = endOfRun(coordinates, start);
    if (end === start) {
      const point = coordinates.subarray(3 * start, 3 * start + 3).join(" ");
      throw new InputError(`Point ${start + 1} lies at ${point}; coordinates must be under 3.4e38.`);
    }
    runs.push(start, end);
    start = endOfGap(coordinates, end);
  }
  return runs;
}

function endOfRun(coordinates: Floats, start: number): number {
  let at = 3 * start;
  while (at < coordinates.length && Math.abs(coordinates[at]) < FLOAT32_OVERFLOW) at++;
  return Math.floor(at / 3);
}

function endOfGap(coordinates: Floats, start: number): number {
  let at = 3 * start;
  // Zero times a number that is not finite is NaN.
  while (at < coordinates.length && 0 * coordinates[at] * coordinates[at + 1] * coordinates[at + 2] !== 0) at += 3;
  return at / 3;
}

/** Closes the gaps between the runs in place, and copies out what is kept. */
function keepRuns<Values extends FieldValues>(values: Values, width: number, runs: readonly number[]): Values {
  const bytes = bytesOf(values);
  const rowBytes = width * values.BYTES_PER_ELEMENT;
  let kept = 0;
  for (let run = 0; run < runs.length; run += 2) {
    bytes.copyWithin(kept * rowBytes, runs[run] * rowBytes, runs[run + 1] * rowBytes);
    kept += runs[run + 1] - runs[run];
  }
  return values.slice(0, kept * width) as Values;
}
