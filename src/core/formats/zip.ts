import { bytesOf } from "../arrays.ts";
import { InputError } from "../errors.ts";
import { counted } from "../text.ts";
import { collect, gunzip, piecesOf } from "./inflate.ts";
import { MAX_BYTES, quote } from "./reading.ts";
import { readView } from "./views.ts";
import { damagedZip, type ZipMember } from "./zip-directory.ts";

export { listZip, type ZipMember } from "./zip-directory.ts";

/** Of all the members that are read from one zip. Each of them is also held to the limit of a file. */
export const MAX_INFLATED_BYTES = 16_000_000_000;

const LOCAL_HEADER = { signature: 0x04034b50, bytes: 30 };
const STORED = 0;
const DEFLATED = 8;
const OTHER_METHODS: Record<number, string> = { 9: "Deflate64", 12: "bzip2", 14: "LZMA", 93: "Zstandard", 95: "XZ" };
const GZIP_HEADER = [0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0];

/** Refuses, before anything is inflated, members that together pass the limit. */
export function checkInflatedSize(members: readonly ZipMember[]): void {
  const size = members.reduce((sum, member) => sum + member.size, 0);
  if (size > MAX_INFLATED_BYTES) throw tooLarge("The zip", size, MAX_INFLATED_BYTES);
}

/** A member's content, checked against its declared size and checksum. A stored one is a slice of the zip. */
export async function readZipMember(
  zip: Blob,
  member: ZipMember,
  onProgress?: (fraction: number) => void,
): Promise<Blob> {
  checkMembers([member]);
  const packed = await findPacked(zip, member);
  const pieces = gunzip(asGzip(piecesOf(packed, onProgress), member));
  if (member.method === STORED) {
    while (!(await pieces.next()).done);
    return packed;
  }
  const content = await collect(pieces, member.size);
  if (content.size !== member.size)
    throw damagedZip(`this file is not of the ${counted(member.size, "byte")} declared`);
  return content;
}

/** Also refuses members that are encrypted, compressed in another way, or past the limit of a file. */
export function checkMembers(members: readonly ZipMember[]): void {
  for (const { path, size, method, isEncrypted } of members) {
    if (isEncrypted) throw new InputError("The zip is encrypted. Unpack it with its password first.");
    if (method !== STORED && method !== DEFLATED) {
      const name = OTHER_METHODS[method] ?? `method ${method}`;
      throw new InputError(`The zip is compressed with ${name}, and only deflate is read. Unpack it first.`);
    }
    if (size > MAX_BYTES) throw tooLarge(`Its member ${quote(path)}`, size, MAX_BYTES);
  }
  checkInflatedSize(members);
}

function tooLarge(subject: string, size: number, limit: number): InputError {
  return new InputError(`${subject} inflates to ${counted(size, "byte")}; the limit is ${limit / 1e9} GB. Split it.`);
}

async function findPacked(zip: Blob, { packedSize, headerOffset }: ZipMember): Promise<Blob> {
  const header = await readView(zip, headerOffset, LOCAL_HEADER.bytes);
  if (header.byteLength < LOCAL_HEADER.bytes || header.getUint32(0, true) !== LOCAL_HEADER.signature) {
    throw damagedZip("this file is not where the directory says");
  }
  const start = headerOffset + LOCAL_HEADER.bytes + header.getUint16(26, true) + header.getUint16(28, true);
  return zip.slice(start, start + packedSize);
}

/** Gzip wraps the same deflate stream, checksum and size as zip, and the platform tests them at native speed. */
async function* asGzip(
  pieces: AsyncIterable<Uint8Array>,
  { method, crc, size }: ZipMember,
): AsyncGenerator<Uint8Array> {
  const storedBlock = (length: number, isLast = false): Uint8Array =>
    Uint8Array.of(Number(isLast), ...bytesOf(Uint16Array.of(length, ~length)));
  yield Uint8Array.from(GZIP_HEADER);
  for await (const piece of pieces) {
    if (method === STORED) yield storedBlock(piece.length);
    yield piece;
  }
  if (method === STORED) yield storedBlock(0, true);
  yield bytesOf(Uint32Array.of(crc, size));
}
