import { type Cloud, createCloud } from "../../cloud/cloud.ts";
import { narrowColour } from "../../cloud/colours.ts";
import type { LasFacts, LasRecord } from "../../cloud/las-facts.ts";
import { type Context, serialContext } from "../../context.ts";
import { InputError } from "../../errors.ts";
import { counted } from "../../text.ts";
import { CHUNK_BYTES, checkCloudSize, readBytes } from "../reading.ts";
import { type Attribute, bytesOfAttribute, standardLayout } from "./attributes.ts";
import { findCoordinateSystem, isSystemRecord } from "./coordinate-system.ts";
import { claimName, readExtraAttributes } from "./extra-bytes.ts";
import { AT, damaged, GLOBAL_ENCODING, type Header, readHeader } from "./header.ts";
import { isLazRecord, openLaz } from "./laz/open.ts";
import { readColumn, readCoordinates, scalersOf } from "./points.ts";
import { readRecords } from "./records.ts";
import { decodeValues } from "./scaling.ts";

/** Reads LAS or LAZ. With a pool's `map`, the chunks of LAZ are decoded in parallel. */
export async function readLas(
  name: string,
  data: Blob,
  onProgress: (fraction: number) => void,
  map: Context["map"] = serialContext().map,
): Promise<Cloud> {
  const header = await readHeader(data);
  const { points, pointBytes, isCompressed } = header;
  checkCloudSize(points, pointBytes);
  if (!isCompressed) checkLength(data, header);
  const records = await readRecords(data, header);
  const blocks = isCompressed ? await openLaz(data, header, records, map) : readPlain(data, header);

  const columns = listAttributes(header, records).map((attribute) => ({
    attribute,
    stored: new attribute.Stored(points * attribute.width),
  }));
  const coordinates = new Float64Array(3 * points);
  const scalers = scalersOf(header.grid);
  let first = 0;
  for await (const bytes of blocks) {
    const block = { bytes, pointBytes, first };
    readCoordinates(block, scalers, coordinates);
    for (const column of columns) readColumn(block, column);
    first += bytes.length / pointBytes;
    onProgress(first / points);
  }
  const { fields, factor } = narrowColour(
    columns.map(({ attribute, stored }) => ({
      name: attribute.name,
      width: attribute.width,
      values: decodeValues(attribute, stored),
    })),
  );
  return createCloud(name, coordinates, { fields, las: gatherFacts(header, records, factor) });
}

function checkLength(data: Blob, { points, pointBytes, pointsStart, extendedStart, extendedCount }: Header): void {
  const end = extendedCount > 0 && extendedStart >= pointsStart ? Math.min(extendedStart, data.size) : data.size;
  const held = Math.floor((end - pointsStart) / pointBytes);
  if (held >= points) return;
  throw new InputError(
    `Truncated: the header promises ${counted(points, "point")}, but the file holds ${counted(held, "point")}.`,
  );
}

async function* readPlain(data: Blob, { points, pointBytes, pointsStart }: Header): AsyncGenerator<Uint8Array> {
  const blockPoints = Math.ceil(CHUNK_BYTES / pointBytes);
  for (let first = 0; first < points; first += blockPoints) {
    yield readBytes(data, pointsStart + first * pointBytes, Math.min(blockPoints, points - first) * pointBytes);
  }
}

/** Bytes that no record describes become the field `extra_bytes`. */
function listAttributes({ pointFormat, pointBytes }: Header, records: readonly LasRecord[]): Attribute[] {
  const standard = standardLayout(pointFormat);
  // A program that drops the extra bytes may leave their record behind.
  const extras = pointBytes > standard.bytes ? readExtraAttributes(records, standard) : [];
  const end = extras.reduce((sum, extra) => sum + bytesOfAttribute(extra), standard.bytes);
  if (end > pointBytes) throw damaged(`it describes ${end} bytes of each point, which has ${pointBytes}`);
  const attributes = [
    ...standard.attributes.filter(({ name }) => !extras.some((extra) => extra.name === name)),
    ...extras,
  ];
  if (end === pointBytes) return attributes;
  const name = claimName("extra_bytes", new Set(attributes.map((attribute) => attribute.name)));
  return [...attributes, { name, at: end, Stored: Uint8Array, width: pointBytes - end }];
}

function gatherFacts(header: Header, records: readonly LasRecord[], colourFactor: number | undefined): LasFacts {
  const { minorVersion, pointFormat, identity, grid } = header;
  const system = findCoordinateSystem(records, (identity[AT.globalEncoding] & GLOBAL_ENCODING.prefersWkt) !== 0);
  return {
    minorVersion,
    pointFormat,
    identity,
    grid,
    ...(system && { system }),
    ...(colourFactor && { colourFactor }),
    records: records.filter((record) => !isSystemRecord(record) && !isLazRecord(record)),
  };
}
