import { type Bounds, boundsOf, type Cloud, fileCoordinates } from "../../cloud/cloud.ts";
import type { Grid, LasFacts, LasRecord } from "../../cloud/las-facts.ts";
import { InputError } from "../../errors.ts";
import { counted } from "../../text.ts";
import { CHUNK_BYTES, viewOf } from "../reading.ts";
import { FIRST_EXTENDED_FORMAT } from "./attributes.ts";
import { needsWkt } from "./coordinate-system.ts";
import { extraBytesRecord, isExtraBytesRecord } from "./extra-bytes.ts";
import { chooseGrid } from "./grid.ts";
import { AT, GLOBAL_ENCODING, HEADER_BYTES } from "./header.ts";
import { type Plan, planPoints } from "./plan.ts";
import { scalersOf, writeColumn, writeCoordinates } from "./points.ts";
import { encodeRecord, MAX_PLAIN_RECORD_BYTES, writeText } from "./records.ts";

const MAX_POINT_BYTES = 0xffff;
/** The minor version that brought each point format. Version 1.0 has a layout of its own, so 1.1 is the least. */
const LEAST_VERSIONS = [1, 1, 2, 2, 3, 3, 4, 4, 4, 4, 4];
const NAME_BYTES = 32;

export function writeLas(cloud: Cloud): Blob {
  const { count, las } = cloud;
  const plan = planPoints(cloud);
  if (plan.pointBytes > MAX_POINT_BYTES) {
    const size = counted(plan.pointBytes, "byte");
    throw new InputError(`${cloud.name}: A point takes ${size}, and LAS allows 65,535. Write PCD or PLY instead.`);
  }
  const records = [
    ...(las?.system?.records ?? []),
    ...(las?.records.filter((record) => !isExtraBytesRecord(record)) ?? []),
    ...(plan.extras.length > 0 ? [extraBytesRecord(plan.extras)] : []),
  ];
  const isExtended = ({ content }: LasRecord): boolean => content.length > MAX_PLAIN_RECORD_BYTES;
  const before = records.filter((record) => !isExtended(record)).map(encodeRecord);
  const after = records.filter(isExtended).map(encodeRecord);
  const minorVersion = after.length > 0 ? 4 : Math.max(las?.minorVersion ?? 0, LEAST_VERSIONS[plan.pointFormat]);

  const coordinates = fileCoordinates(cloud);
  const bounds = boundsOf(coordinates);
  const grid = chooseGrid(bounds, las?.grid);
  const header = startHeader(minorVersion, las);
  const view = viewOf(header);
  const pointsStart = before.reduce((sum, record) => sum + record.length, header.length);
  view.setUint32(AT.pointsStart, pointsStart, true);
  view.setUint32(AT.recordCount, before.length, true);
  if (after.length > 0) {
    view.setBigUint64(AT.extendedStart, BigInt(pointsStart + count * plan.pointBytes), true);
    view.setUint32(AT.extendedCount, after.length, true);
  }
  describePoints(view, plan, count);
  describeGrid(view, grid, count > 0 ? bounds : { min: [0, 0, 0], max: [0, 0, 0] });
  return new Blob([header, ...before, ...writePoints(plan, grid, coordinates), ...after]);
}

/** A new file has no date, so that the same cloud always gives the same bytes. */
function startHeader(minorVersion: number, las: LasFacts | undefined): Uint8Array<ArrayBuffer> {
  const header = new Uint8Array(HEADER_BYTES[minorVersion]);
  if (las) header.set(las.identity);
  else {
    writeText(header, 0, 4, "LASF");
    writeText(header, AT.sensor, NAME_BYTES, "OTHER");
  }
  const { prefersWkt, holdsWaveforms } = GLOBAL_ENCODING;
  const isWkt = las ? las.system && needsWkt(las.system) : true;
  header[AT.globalEncoding] &= ~(holdsWaveforms | (isWkt === false ? prefersWkt : 0));
  if (isWkt && minorVersion === 4) header[AT.globalEncoding] |= prefersWkt;
  header.set([1, minorVersion], AT.version);
  writeText(header, AT.software, NAME_BYTES, "Pointsight".padEnd(NAME_BYTES, "\0"));
  viewOf(header).setUint16(AT.headerBytes, header.length, true);
  return header;
}

function describePoints(header: DataView, { pointFormat, pointBytes, columns }: Plan, count: number): void {
  header.setUint8(AT.pointFormat, pointFormat);
  header.setUint16(AT.pointBytes, pointBytes, true);
  const returns = columns.find(({ attribute }) => attribute.bits && attribute.name === "return_number")?.stored ?? [];
  const tally = new Uint32Array(16);
  for (let point = 0; point < returns.length; point++) tally[returns[point] as number]++;
  // Both lists of counts are the total, then the points of each return from the first on.
  tally[0] = count;
  for (const [index, points] of tally.entries()) {
    if (index <= 5 && pointFormat < FIRST_EXTENDED_FORMAT) header.setUint32(AT.legacyPoints + 4 * index, points, true);
    if (header.byteLength > AT.points) header.setBigUint64(AT.points + 8 * index, BigInt(points), true);
  }
}

function describeGrid(header: DataView, grid: Grid, { min, max }: Bounds): void {
  for (const [axis, scaler] of scalersOf(grid).entries()) {
    header.setFloat64(AT.scale + 8 * axis, grid.scale[axis], true);
    header.setFloat64(AT.offset + 8 * axis, grid.offset[axis], true);
    for (const [index, end] of [max[axis], min[axis]].entries()) {
      header.setFloat64(AT.bounds + 16 * axis + 8 * index, scaler.valueFor(Math.round(scaler.storedFor(end))), true);
    }
  }
}

/** A blob of each block as it comes, so that the blocks and their copies are never all in memory together. */
function* writePoints(
  { pointBytes, columns }: Plan,
  grid: Grid,
  coordinates: Float32Array | Float64Array,
): Generator<Blob> {
  const scalers = scalersOf(grid);
  const count = coordinates.length / 3;
  const blockPoints = Math.ceil(CHUNK_BYTES / pointBytes);
  for (let first = 0; first < count; first += blockPoints) {
    const bytes = new Uint8Array(Math.min(blockPoints, count - first) * pointBytes);
    const block = { bytes, pointBytes, first };
    writeCoordinates(block, scalers, coordinates);
    for (const column of columns) writeColumn(block, column);
    yield new Blob([bytes]);
  }
}
