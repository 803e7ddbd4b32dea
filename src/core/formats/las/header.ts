import type { Vec3 } from "../../cloud/cloud.ts";
import type { Grid } from "../../cloud/las-facts.ts";
import { InputError } from "../../errors.ts";
import { readView } from "../views.ts";
import { standardLayout } from "./attributes.ts";

/** Where the header's values lie. Those from `extendedStart` on came with LAS 1.4. */
export const AT = {
  globalEncoding: 6,
  version: 24,
  sensor: 26,
  software: 58,
  headerBytes: 94,
  pointsStart: 96,
  recordCount: 100,
  pointFormat: 104,
  pointBytes: 105,
  legacyPoints: 107,
  scale: 131,
  offset: 155,
  bounds: 179,
  extendedStart: 235,
  extendedCount: 243,
  points: 247,
} as const;

/** By minor version. */
export const HEADER_BYTES = [227, 227, 227, 235, 375];
export const GLOBAL_ENCODING = { holdsWaveforms: 2, prefersWkt: 16 } as const;

const SIGNATURE = 0x4c415346;
/** LAZ sets one of the two highest bits of the point format. */
const COMPRESSED = 0xc0;
const LARGEST_FLOAT32 = 3.4e38;

export interface Header {
  readonly minorVersion: number;
  readonly identity: Uint8Array;
  readonly headerBytes: number;
  readonly pointsStart: number;
  readonly recordCount: number;
  /** Extended records follow the points. */
  readonly extendedStart: number;
  readonly extendedCount: number;
  readonly pointFormat: number;
  readonly isCompressed: boolean;
  readonly pointBytes: number;
  readonly points: number;
  readonly grid: Grid;
}

export function damaged(cause: string): InputError {
  return new InputError(`The file is damaged: ${cause}.`);
}

export function cutShort(part: string): InputError {
  return new InputError(`Truncated: the file ends before the end of its ${part}.`);
}

export async function readHeader(data: Blob): Promise<Header> {
  const view = await readView(data, 0, HEADER_BYTES[4]);
  if (view.byteLength < 4 || view.getUint32(0) !== SIGNATURE) {
    throw new InputError('This is not LAS or LAZ: it does not begin with "LASF".');
  }
  if (view.byteLength < HEADER_BYTES[0]) throw cutShort("header");
  const [major, minorVersion] = [view.getUint8(AT.version), view.getUint8(AT.version + 1)];
  if (major !== 1 || minorVersion > 4)
    throw new InputError(`LAS ${major}.${minorVersion} is not read; 1.0 to 1.4 are.`);
  const isExtended = minorVersion === 4;
  const headerBytes = view.getUint16(AT.headerBytes, true);
  const pointsStart = view.getUint32(AT.pointsStart, true);
  if (headerBytes < HEADER_BYTES[isExtended ? 4 : 0] || pointsStart < headerBytes) {
    throw damaged(`its header has ${headerBytes} bytes, and its points start at byte ${pointsStart}`);
  }
  if (pointsStart > data.size) throw cutShort("header");

  const pointFormat = view.getUint8(AT.pointFormat) & ~COMPRESSED;
  if (pointFormat > 10) throw new InputError(`Point format ${pointFormat} is not read; 0 to 10 are.`);
  const pointBytes = view.getUint16(AT.pointBytes, true);
  if (pointBytes < standardLayout(pointFormat).bytes) {
    throw damaged(`a point of format ${pointFormat} does not fit in ${pointBytes} bytes`);
  }
  const wide = (at: number): number => (isExtended ? Number(view.getBigUint64(at, true)) : 0);
  return {
    minorVersion,
    identity: new Uint8Array(view.buffer.slice(0, AT.headerBytes)),
    headerBytes,
    pointsStart,
    recordCount: view.getUint32(AT.recordCount, true),
    extendedStart: wide(AT.extendedStart),
    extendedCount: isExtended ? view.getUint32(AT.extendedCount, true) : 0,
    pointFormat,
    isCompressed: (view.getUint8(AT.pointFormat) & COMPRESSED) !== 0,
    pointBytes,
    points: wide(AT.points) || view.getUint32(AT.legacyPoints, true),
    grid: readGrid(view),
  };
}

function readGrid(view: DataView): Grid {
  const [scale, offset] = [AT.scale, AT.offset].map(
    (at): Vec3 => [view.getFloat64(at, true), view.getFloat64(at + 8, true), view.getFloat64(at + 16, true)],
  );
  if (!scale.every((step, axis) => step !== 0 && Math.abs(step) * 2 ** 31 + Math.abs(offset[axis]) < LARGEST_FLOAT32)) {
    throw damaged(`its scale is ${scale.join(" ")} and its offset ${offset.join(" ")}`);
  }
  return { scale, offset };
}
