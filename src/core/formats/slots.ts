import { AXES, type FieldValues } from "../cloud/cloud.ts";
import { InputError } from "../errors.ts";
import type { PointTable } from "./columns.ts";
import { arrayTypeOf, type DeclaredField, PADDING_NAME } from "./declared-fields.ts";
import { listed, quote } from "./reading.ts";

/** Types whose every value is a float32. */
const FITS_FLOAT32 = /F4|1|2/;

/** Where a declared field's values go: those of row i begin at `values[offset + i * stride]`. */
export interface Slot {
  readonly field: DeclaredField;
  /** None for padding. */
  readonly values?: FieldValues;
  readonly offset: number;
  readonly stride: number;
  readonly isAxis: boolean;
}

/** An empty table, with a slot for each declared field in the file's order. */
export interface SlottedTable extends PointTable {
  readonly slots: readonly Slot[];
}

/** The x, y and z among some fields, in any letter case. `noun` is what the format calls a field. */
export function findAxes<Named extends { name: string; width: number }>(
  fields: readonly Named[],
  noun = "field",
): Named[] {
  const candidates = AXES.map((axis) => {
    const exact = fields.filter(({ name }) => name === axis);
    return { axis, found: exact.length > 0 ? exact : fields.filter(({ name }) => name.toLowerCase() === axis) };
  });
  const missing = candidates.filter(({ found }) => found.length === 0).map(({ axis }) => axis);
  if (missing.length > 0) {
    const present = quote(fields.map(({ name }) => name).join(" "));
    throw new InputError(`The cloud has no ${listed(missing, "or")} ${noun}. It has ${present}.`);
  }
  return candidates.map(({ axis, found }) => {
    if (found.length > 1 || found[0].width > 1) throw new InputError(`Each point has more than one ${axis}.`);
    return found[0];
  });
}

/** Coordinates are float32 where their declared types fit one, unless `keepsDigits`. */
export function allocateTable(
  fields: readonly DeclaredField[],
  axes: readonly DeclaredField[],
  rows: number,
  keepsDigits = false,
): SlottedTable {
  const isNarrow = !keepsDigits && axes.every(({ type }) => FITS_FLOAT32.test(type));
  const coordinates = new (isNarrow ? Float32Array : Float64Array)(3 * rows);
  const slots = fields.map((field): Slot => {
    if (axes.includes(field))
      return { field, values: coordinates, offset: axes.indexOf(field), stride: 3, isAxis: true };
    const values = field.name === PADDING_NAME ? undefined : new (arrayTypeOf(field))(rows * field.width);
    return { field, values, offset: 0, stride: field.width, isAxis: false };
  });
  return {
    coordinates,
    fields: slots.flatMap(({ field: { name, width }, values, isAxis }) =>
      values && !isAxis ? { name, width, values } : [],
    ),
    slots,
  };
}
