import { spreadIndices } from "../arrays.ts";
import type { Field } from "../cloud/cloud.ts";
import { CHANNEL_NAMES } from "../cloud/colours.ts";
import { NORMAL_FIELDS } from "../cloud/pose.ts";
import { InputError } from "../errors.ts";
import type { PointTable } from "./columns.ts";

/** A table with more columns than this, and not many more rows, is an image or lies on its side. */
export const MOST_USUAL_COLUMNS = 64;
/** A table of this few rows and many columns has a point a column. */
export const MOST_TRANSPOSED_ROWS = 10;

const SAMPLE_ROWS = 500;
/** A normal that is printed with two decimals is this far from unit length at most. */
const UNIT_TOLERANCE = 0.02;
/** A table this wide holds descriptors or the like, in which three columns may look like anything. */
const MOST_GUESSED_COLUMNS = 12;

/**
 * Names the columns that follow x, y and z in a file that does not: three of unit length are the normal, three that
 * keep to a colour's range are the colour, and a single one before or after those is the intensity.
 */
export function nameColumns(table: PointTable, fileName: string): PointTable {
  refuseMatrix(table);
  const { fields } = table;
  if (fields.length > MOST_GUESSED_COLUMNS) return table;
  const rows = [...spreadIndices(table.coordinates.length / 3, SAMPLE_ROWS)];
  const names: (string | undefined)[] = fields.map(() => undefined);
  const freeTriples = (): { start: number; samples: number[][] }[] =>
    fields.slice(2).flatMap((_, start) => {
      const samples = rows.map((row) => fields.slice(start, start + 3).map(({ values }) => Number(values[row])));
      const isFree = names.slice(start, start + 3).every((name) => name === undefined);
      return isFree ? { start, samples: samples.filter((sample) => sample.every(Number.isFinite)) } : [];
    });

  const normal = /\.xyzrgb$/i.test(fileName) ? undefined : freeTriples().find(({ samples }) => areNormals(samples));
  if (normal) names.splice(normal.start, 3, ...NORMAL_FIELDS);
  // Of several triples, the colour is the one whose channels rise and fall together. PTS and PTX put it last.
  const colours = freeTriples().filter(({ samples }) => areColours(samples));
  const [colour] =
    /\.pt[sx]$/i.test(fileName) && colours.some(({ start }) => start === 1)
      ? colours.filter(({ start }) => start === 1)
      : colours.sort((a, b) => chromaOf(a.samples) - chromaOf(b.samples));
  if (colour) names.splice(colour.start, 3, ...CHANNEL_NAMES);
  if (names.length > 0 && names[0] === undefined && (names.length === 1 || names[1] !== undefined))
    names[0] = "intensity";

  const named = fields.map((field, index): Field => {
    const isNormal = normal && index >= normal.start && index < normal.start + 3;
    // Only floats are turned with their cloud.
    const values =
      isNormal && !isFloats(field) ? Float32Array.from<number | bigint>(field.values, Number) : field.values;
    return { ...field, name: names[index] ?? field.name, values };
  });
  return { ...table, fields: named };
}

export function isFloats({ values }: Field): boolean {
  return values instanceof Float32Array || values instanceof Float64Array;
}

/** Some points may have no normal, and say so with zeros. */
function areNormals(samples: readonly number[][]): boolean {
  const lengths = samples.map((sample) => Math.hypot(...sample)).filter((length) => length > 0);
  return lengths.length > samples.length / 2 && lengths.every((length) => Math.abs(length - 1) < UNIT_TOLERANCE);
}

function areColours(samples: readonly number[][]): boolean {
  const values = samples.flat();
  const isByte = (value: number): boolean => Number.isInteger(value) && value >= 0 && value <= 255;
  return values.length > 0 && (values.every(isByte) || values.every((value) => value >= 0 && value <= 1));
}

function chromaOf(samples: readonly number[][]): number {
  return samples.reduce((sum, sample) => sum + Math.max(...sample) - Math.min(...sample), 0);
}

/** Four rows of four, of which the last row or the last column is 0 0 0 1. */
function refuseMatrix({ coordinates, fields }: PointTable): void {
  if (coordinates.length !== 12 || fields.length !== 1) return;
  const lastColumn = Array.from<number | bigint, number>(fields[0].values, Number);
  const lastRow = [...coordinates.subarray(9), lastColumn[3]];
  if ([lastRow, lastColumn].some((line) => line.every((value, at) => Math.abs(value - Number(at === 3)) < 1e-6))) {
    throw new InputError(
      "It is a 4×4 matrix, not a cloud. Load it as a pose: under Align, or with --transform or --init.",
    );
  }
}
