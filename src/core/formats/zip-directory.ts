import { InputError } from "../errors.ts";
import { counted } from "../text.ts";
import { readView } from "./views.ts";

export const MAX_ZIP_MEMBERS = 100_000;
const MAX_DIRECTORY_BYTES = 1 << 26;

const END = { signature: 0x06054b50, bytes: 22, longestComment: 0xffff };
const ZIP64_LOCATOR = { signature: 0x07064b50, bytes: 20 };
const ZIP64_END = { signature: 0x06064b50, bytes: 56 };
const ENTRY = { signature: 0x02014b50, bytes: 46 };
const EXTRA_IDS = { zip64: 0x0001, unicodePath: 0x7075 };
/** A size or an offset of this value stands for one in the zip64 extra field. */
const IN_ZIP64 = 0xffffffff;
/** Bytes 128 to 255 in the zip format's first character set, which Windows still writes. */
const CODE_PAGE_437 =
  "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0";

/** A file in a zip, as its directory declares it. */
export interface ZipMember {
  /** With `/` between folders, and none at the start. */
  readonly path: string;
  /** Inflated. */
  readonly size: number;
  readonly packedSize: number;
  readonly headerOffset: number;
  readonly method: number;
  readonly crc: number;
  readonly isEncrypted: boolean;
}

export function damagedZip(cause: string): InputError {
  return new InputError(`The zip is damaged: ${cause}.`);
}

/** The files in a zip, without its folders. Nothing is inflated. */
export async function listZip(zip: Blob): Promise<ZipMember[]> {
  const { count, start, length } = await locateDirectory(zip);
  if (count > MAX_ZIP_MEMBERS) {
    throw new InputError(
      `The zip has ${counted(count, "member")}; the limit is ${counted(MAX_ZIP_MEMBERS, "member")}.`,
    );
  }
  if (start + length > zip.size || length > MAX_DIRECTORY_BYTES) throw damagedZip("its directory is out of place");
  const directory = await readView(zip, start, length);
  const members: ZipMember[] = [];
  let entries = 0;
  try {
    for (let at = 0; at < length; entries++) at = readEntry(directory, at, members);
  } catch (error) {
    throw error instanceof RangeError ? damagedZip("an entry of its directory is cut short") : error;
  }
  if (entries !== count) throw damagedZip(`its directory has ${counted(entries, "entry", "entries")}, not ${count}`);
  // Members that share their bytes are how a small zip declares a vast one.
  if (members.reduce((sum, { packedSize }) => sum + packedSize, 0) > start) throw damagedZip("its members overlap");
  return members;
}

async function locateDirectory(zip: Blob): Promise<{ count: number; start: number; length: number }> {
  const tailBytes = Math.min(zip.size, ZIP64_LOCATOR.bytes + END.bytes + END.longestComment);
  const tail = await readView(zip, zip.size - tailBytes, tailBytes);
  let end = tailBytes - END.bytes;
  while (end >= 0 && tail.getUint32(end, true) !== END.signature) end--;
  if (end < 0) throw new InputError("This is not a zip, or it is cut short: the directory at its end is missing.");

  const locator = end - ZIP64_LOCATOR.bytes;
  const isZip64 = locator >= 0 && tail.getUint32(locator, true) === ZIP64_LOCATOR.signature;
  if (isZip64 ? tail.getUint32(locator + 16, true) > 1 : tail.getUint16(end + 4, true) > 0) {
    throw new InputError("The zip is one part of several. Unpack them first.");
  }
  if (!isZip64) {
    const count = tail.getUint16(end + 10, true);
    return { count, length: tail.getUint32(end + 12, true), start: tail.getUint32(end + 16, true) };
  }
  const record = await readView(zip, Number(tail.getBigUint64(locator + 8, true)), ZIP64_END.bytes);
  if (record.byteLength < ZIP64_END.bytes || record.getUint32(0, true) !== ZIP64_END.signature) {
    throw damagedZip("its zip64 record is missing");
  }
  const [count, length, start] = [32, 40, 48].map((at) => Number(record.getBigUint64(at, true)));
  return { count, length, start };
}

/** Adds the entry at `at` to the members, unless it is a folder, and returns where the next one starts. */
function readEntry(directory: DataView, at: number, members: ZipMember[]): number {
  if (directory.getUint32(at, true) !== ENTRY.signature) throw damagedZip("its directory holds something else");
  const [nameBytes, extraBytes, commentBytes] = [28, 30, 32].map((field) => directory.getUint16(at + field, true));
  const extrasStart = at + ENTRY.bytes + nameBytes;
  const extras = new Map<number, DataView>();
  for (let next = extrasStart; next + 4 <= extrasStart + extraBytes; ) {
    const length = directory.getUint16(next + 2, true);
    extras.set(directory.getUint16(next, true), new DataView(directory.buffer, next + 4, length));
    next += 4 + length;
  }
  let wideValues = 0;
  const [size, packedSize, headerOffset] = [24, 20, 42].map((field) => {
    const value = directory.getUint32(at + field, true);
    const wide = value === IN_ZIP64 && extras.get(EXTRA_IDS.zip64);
    return wide ? Number(wide.getBigUint64(8 * wideValues++, true)) : value;
  });
  const unicode = extras.get(EXTRA_IDS.unicodePath);
  const name = decodeName(
    unicode
      ? new Uint8Array(directory.buffer, unicode.byteOffset + 5, unicode.byteLength - 5)
      : new Uint8Array(directory.buffer, at + ENTRY.bytes, nameBytes),
  );
  const parts = name.split(/[\\/]/);
  if (parts.at(-1) !== "") {
    members.push({
      path: parts.filter((part) => !/^\.{0,2}$/.test(part)).join("/"),
      size,
      packedSize,
      headerOffset,
      method: directory.getUint16(at + 10, true),
      crc: directory.getUint32(at + 16, true),
      isEncrypted: (directory.getUint16(at + 8, true) & 1) === 1,
    });
  }
  return extrasStart + extraBytes + commentBytes;
}

/** macOS and Linux write UTF-8 without setting the flag that says so. */
function decodeName(bytes: Uint8Array): string {
  const name = new TextDecoder().decode(bytes);
  if (!name.includes("\ufffd")) return name.normalize();
  return Array.from(bytes, (byte) => (byte < 128 ? String.fromCharCode(byte) : CODE_PAGE_437[byte - 128])).join("");
}
