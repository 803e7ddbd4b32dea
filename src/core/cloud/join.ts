import { InputError } from "../errors.ts";
import { type Cloud, createCloud, type Field, type FieldValues, fileCoordinates, type Viewpoint } from "./cloud.ts";
import { BYTE_TO_WORD, findChannels, findPackedColour, widenColour } from "./colours.ts";
import { commonFacts } from "./georeference.ts";
import type { LasFacts } from "./las-facts.ts";
import { type Pose, transformCloud } from "./pose.ts";

export interface PosedScan {
  readonly cloud: Cloud;
  /** Takes the scan's file coordinates to those of the joined cloud. */
  readonly pose: Pose;
}

/** An array type, and the whole numbers that it holds exactly. */
interface ValueType {
  readonly Values: new (length: number) => FieldValues;
  readonly least: number;
  readonly most: number;
  readonly isFloat?: boolean;
}

const WIDEST: ValueType = { Values: Float64Array, least: -(2 ** 53), most: 2 ** 53, isFloat: true };
const NARROWEST_FIRST: readonly ValueType[] = [
  { Values: Uint8Array, least: 0, most: 2 ** 8 },
  { Values: Int8Array, least: -(2 ** 7), most: 2 ** 7 },
  { Values: Uint16Array, least: 0, most: 2 ** 16 },
  { Values: Int16Array, least: -(2 ** 15), most: 2 ** 15 },
  { Values: Uint32Array, least: 0, most: 2 ** 32 },
  { Values: Int32Array, least: -(2 ** 31), most: 2 ** 31 },
  { Values: BigUint64Array, least: 0, most: 2 ** 64 },
  { Values: BigInt64Array, least: -(2 ** 63), most: 2 ** 63 },
  { Values: Float32Array, least: -(2 ** 24), most: 2 ** 24, isFloat: true },
  WIDEST,
];

/**
 * One cloud of all the scans' points, in order, with the first scan's viewpoint. Its field `scan` numbers the scans
 * from 1. A field that a scan lacks is NaN there, or zero if it holds whole numbers.
 */
export function joinScans(name: string, scans: readonly PosedScan[]): Cloud {
  if (scans.length === 0) throw new InputError(`${name}: There are no scans to join.`);
  const clouds = withOneKindOfColour(scans.map(({ cloud }) => cloud));
  const count = clouds.reduce((sum, cloud) => sum + cloud.count, 0);
  const fields = allocateFields(clouds, count);
  const numbers = scans.length < 2 ** 8 ? new Uint8Array(count) : new Uint32Array(count);
  const viewpoints: Viewpoint[] = [];
  const facts: (LasFacts | undefined)[] = [];
  let coordinates: Float32Array | Float64Array = new Float32Array(3 * count);
  let firstPoint = 0;
  // One scan is moved at a time, so that the moved copies are never all in memory together.
  for (const [index, cloud] of clouds.entries()) {
    const moved = transformCloud(cloud, scans[index].pose);
    const part = fileCoordinates(moved);
    if (part.BYTES_PER_ELEMENT > coordinates.BYTES_PER_ELEMENT) coordinates = new Float64Array(coordinates);
    coordinates.set(part, 3 * firstPoint);
    for (const [key, field] of keyFields(moved)) copyField(field, fields.get(key) as Field, firstPoint);
    numbers.fill(index + 1, firstPoint, firstPoint + cloud.count);
    viewpoints.push(moved.viewpoint);
    facts.push(moved.las);
    firstPoint += cloud.count;
  }
  return createCloud(name, coordinates, {
    viewpoint: viewpoints[0],
    fields: [...fields.values(), { name: "scan", width: 1, values: numbers }],
    las: commonFacts(facts),
  });
}

/** Packed colour, 8-bit channels and 16-bit channels would each be black or nearly so where another kind is shown. */
function withOneKindOfColour(clouds: readonly Cloud[]): readonly Cloud[] {
  const kinds = clouds.map(({ fields }) => (findChannels(fields)?.[0] ?? findPackedColour(fields))?.values.constructor);
  const used = new Set(kinds.filter(Boolean));
  if (used.size < 2 || !(used.has(Uint16Array) || used.has(Uint8Array))) return clouds;
  const factor = used.has(Uint16Array) ? BYTE_TO_WORD : 1;
  return clouds.map((cloud) => ({ ...cloud, fields: widenColour(cloud.fields, factor) }));
}

/** A file may use a name twice, so the key also counts the earlier fields of that name. */
function keyFields({ fields }: Cloud): Map<string, Field> {
  return new Map(
    fields.map((field, index) => {
      const repeats = fields.slice(0, index).filter(({ name }) => name === field.name).length;
      return [`${repeats} ${field.name}`, field];
    }),
  );
}

function allocateFields(clouds: readonly Cloud[], count: number): Map<string, Field> {
  const keyed = clouds.map(keyFields);
  const joined = new Map<string, Field>();
  for (const key of new Set(keyed.flatMap((fields) => [...fields.keys()]))) {
    const parts = keyed.flatMap((fields) => fields.get(key) ?? []);
    const width = Math.max(...parts.map((part) => part.width));
    const values = new (commonType(parts).Values)(count * width);
    if (values instanceof Float32Array || values instanceof Float64Array) values.fill(NaN);
    // A scan that was itself joined keeps its numbers under another name.
    joined.set(key, { name: parts[0].name.replace(/^(earlier_)*scan$/i, "earlier_$&"), width, values });
  }
  return joined;
}

function commonType(parts: readonly Field[]): ValueType {
  const used = NARROWEST_FIRST.filter(({ Values }) => parts.some(({ values }) => values instanceof Values));
  const holdsAll = (wide: ValueType): boolean =>
    used.every(({ least, most, isFloat }) => wide.least <= least && wide.most >= most && (wide.isFloat || !isFloat));
  return NARROWEST_FIRST.find(holdsAll) ?? WIDEST;
}

function copyField({ values: from, width }: Field, { values: to, width: stride }: Field, firstPoint: number): void {
  if (from.constructor === to.constructor && width === stride) {
    (to as Uint8Array).set(from as Uint8Array, firstPoint * stride);
    return;
  }
  const convert = to instanceof BigInt64Array || to instanceof BigUint64Array ? BigInt : Number;
  for (let read = 0, rowStart = firstPoint * stride; read < from.length; rowStart += stride) {
    for (let column = 0; column < width; column++) to[rowStart + column] = convert(from[read++]);
  }
}
