import type { LasRecord } from "../../cloud/las-facts.ts";
import { readBytes, viewOf } from "../reading.ts";
import { readView } from "../views.ts";
import { cutShort, damaged, type Header } from "./header.ts";

export const MAX_PLAIN_RECORD_BYTES = 0xffff;
/** Of the records before the points, and of those after them. Waveforms and indices are not counted, or read. */
const MAX_RECORDS_BYTES = 1 << 26;
const MAX_EXTENDED_RECORDS = 10_000;

/** A record starts with two spare bytes, its owner, its id, its length and its description. */
const AT = { owner: 2, id: 18, length: 20 };
const OWNER_BYTES = 16;
const DESCRIPTION_BYTES = 32;
const PLAIN_START_BYTES = 54;
const EXTENDED_START_BYTES = 60;

/** Text that ends at a zero byte or after `length` bytes. */
export function readText(bytes: Uint8Array, at = 0, length = bytes.length): string {
  return new TextDecoder().decode(bytes.slice(at, at + length)).replace(/\0.*/s, "");
}

/** Writes as many whole characters as fit. */
export function writeText(bytes: Uint8Array, at: number, length: number, text: string): void {
  new TextEncoder().encodeInto(text, bytes.subarray(at, at + length));
}

function readLabel(start: Uint8Array): Omit<LasRecord, "content"> {
  return {
    owner: readText(start, AT.owner, OWNER_BYTES),
    id: viewOf(start).getUint16(AT.id, true),
    description: readText(start, start.length - DESCRIPTION_BYTES),
  };
}

/** Waveform samples and spatial indices refer to places in this one file. */
function isTiedToFile({ owner, id }: Omit<LasRecord, "content">): boolean {
  return (
    /^(copc|entwine)$/.test(owner) || (owner === "LASF_Spec" && id === 65535) || (owner === "LAStools" && id === 30)
  );
}

/** The variable-length records before the points and after them. */
export async function readRecords(data: Blob, header: Header): Promise<LasRecord[]> {
  const { headerBytes, pointsStart, recordCount } = header;
  const block = await readBytes(data, headerBytes, Math.min(pointsStart - headerBytes, MAX_RECORDS_BYTES));
  const records: LasRecord[] = [];
  // Some writers count more records than they write.
  for (let at = 0, index = 0; index < recordCount && at + PLAIN_START_BYTES <= block.length; index++) {
    const start = block.subarray(at, at + PLAIN_START_BYTES);
    const label = readLabel(start);
    const end = at + PLAIN_START_BYTES + viewOf(start).getUint16(AT.length, true);
    if (end > block.length) throw damaged(`record ${index + 1} of its header runs into the points`);
    if (!isTiedToFile(label)) records.push({ ...label, content: block.slice(at + PLAIN_START_BYTES, end) });
    at = end;
  }
  return [...records, ...(await readExtendedRecords(data, header))];
}

async function readExtendedRecords(data: Blob, header: Header): Promise<LasRecord[]> {
  const { extendedStart, extendedCount, pointsStart } = header;
  if (extendedCount > MAX_EXTENDED_RECORDS || (extendedCount > 0 && extendedStart < pointsStart)) {
    throw damaged(`its header promises ${extendedCount} extended records at byte ${extendedStart}`);
  }
  const records: LasRecord[] = [];
  for (let at = extendedStart, index = 0, keptBytes = 0; index < extendedCount; index++) {
    const start = await readView(data, at, EXTENDED_START_BYTES);
    at += EXTENDED_START_BYTES;
    const length = at > data.size ? 0 : Number(start.getBigUint64(AT.length, true));
    if (at + length > data.size) throw cutShort("extended records");
    const label = readLabel(new Uint8Array(start.buffer));
    if (!isTiedToFile(label) && keptBytes + length <= MAX_RECORDS_BYTES) {
      records.push({ ...label, content: await readBytes(data, at, length) });
      keptBytes += length;
    }
    at += length;
  }
  return records;
}

/** A record that is too long to go before the points is written as an extended one. */
export function encodeRecord({ owner, id, description, content }: LasRecord): Uint8Array<ArrayBuffer> {
  const startBytes = content.length > MAX_PLAIN_RECORD_BYTES ? EXTENDED_START_BYTES : PLAIN_START_BYTES;
  const bytes = new Uint8Array(startBytes + content.length);
  writeText(bytes, AT.owner, OWNER_BYTES, owner);
  viewOf(bytes).setUint16(AT.id, id, true);
  viewOf(bytes).setUint32(AT.length, content.length, true);
  writeText(bytes, startBytes - DESCRIPTION_BYTES, DESCRIPTION_BYTES, description);
  bytes.set(content, startBytes);
  return bytes;
}
