import { bytesOf } from "../arrays.ts";
import { type Cloud, createCloud, type Field, type FieldValues, type Viewpoint } from "../cloud/cloud.ts";
import { InputError } from "../errors.ts";
import { counted } from "../text.ts";

type Floats = Float32Array | Float64Array;

/** The least magnitude that rounds to infinity in float32, which analysis uses. */
const FLOAT32_OVERFLOW = 2 ** 128 - 2 ** 103;

/** A file's rows, column by column, before those without a position are dropped. */
export interface Columns {
  readonly axes: readonly [x: FieldValues, y: FieldValues, z: FieldValues];
  readonly fields: readonly Field[];
  readonly viewpoint: Viewpoint;
}

/** Makes the cloud of the rows whose coordinates are finite, in the precision given. */
export function cloudFromColumns(
  name: string,
  { axes, fields, viewpoint }: Columns,
  Precision: Float32ArrayConstructor | Float64ArrayConstructor,
): Cloud {
  const [xs, ys, zs] = axes.map((values) =>
    values instanceof Float32Array || values instanceof Float64Array
      ? values
      : Float64Array.from<number | bigint>(values, Number),
  );
  const rows = xs.length;
  const coordinates = new Precision(3 * rows);
  const { kept, runs } = interleaveFinite(xs, ys, zs, coordinates);
  if (kept === rows) return createCloud(name, coordinates, { viewpoint, fields });
  if (kept === 0) throw new InputError(`The cloud has no points: of ${counted(rows, "row")}, none is finite.`);
  return createCloud(name, coordinates.slice(0, 3 * kept), {
    viewpoint,
    fields: fields.map((field) => keepRuns(field, runs, kept)),
    dropped: rows - kept,
  });
}

/** Fills `coordinates` from its start. `runs` holds the start and the end of each run of kept rows. */
function interleaveFinite(xs: Floats, ys: Floats, zs: Floats, coordinates: Floats): { kept: number; runs: number[] } {
  const runs: number[] = [];
  let runStart = 0;
  let write = 0;
  for (let row = 0; row < xs.length; row++) {
    const x = xs[row];
    const y = ys[row];
    const z = zs[row];
    if (Math.abs(x) < FLOAT32_OVERFLOW && Math.abs(y) < FLOAT32_OVERFLOW && Math.abs(z) < FLOAT32_OVERFLOW) {
      coordinates[write++] = x;
      coordinates[write++] = y;
      coordinates[write++] = z;
    } else if (Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z)) {
      throw new InputError(`Point ${row + 1} lies at ${x} ${y} ${z}; coordinates must be under 3.4e38.`);
    } else {
      if (row > runStart) runs.push(runStart, row);
      runStart = row + 1;
    }
  }
  runs.push(runStart, xs.length);
  return { kept: write / 3, runs };
}

function keepRuns(field: Field, runs: readonly number[], kept: number): Field {
  const { width, values } = field;
  const keptValues = values.slice(0, kept * width);
  const [source, target] = [bytesOf(values), bytesOf(keptValues)];
  const rowBytes = width * values.BYTES_PER_ELEMENT;
  for (let run = 0, at = 0; run < runs.length; run += 2) {
    const bytes = source.subarray(runs[run] * rowBytes, runs[run + 1] * rowBytes);
    target.set(bytes, at);
    at += bytes.length;
  }
  return { ...field, values: keptValues };
}
