import { crc32, gzipSync } from "node:zlib";
import fc from "fast-check";
import { Zip, ZipDeflate, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { InputError } from "../errors.ts";
import { listArchive, unpack } from "./archives.ts";
import { listZip, readZipMember } from "./zip.ts";

const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());
const TEXT = new TextEncoder().encode("1.5 2.5 3.5\n".repeat(100));

async function unzip(bytes) {
  const zip = new Blob([bytes]);
  const files = {};
  for (const member of await listZip(zip)) files[member.path] = await bytesOf(await readZipMember(zip, member));
  return files;
}

/** A zip whose directory's entries are changed by `change`, which gets the bytes from each entry on. */
function tampered(files, change) {
  const zip = Buffer.from(zipSync(files));
  for (let at = zip.indexOf("PK\x01\x02"); at >= 0; at = zip.indexOf("PK\x01\x02", at + 4)) change(zip.subarray(at));
  return zip;
}

/** One stored member, with every size and offset in zip64's fields. */
function zip64({ name = Buffer.from("a.pcd"), size = TEXT.length, count = 1 } = {}) {
  const numbers = (...pairs) =>
    Buffer.concat(pairs.map(([bytes, value]) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer, 0, bytes)));
  const [none, unknown] = [
    [2, 0],
    [4, 0xffffffff],
  ];
  const common = [[2, 45], none, none, [4, 0], [4, crc32(TEXT)], unknown, unknown, [2, name.length]];
  const local = Buffer.concat([numbers([4, 0x04034b50], ...common, none), name, TEXT]);
  const entry = Buffer.concat([
    numbers([4, 0x02014b50], [2, 45], ...common, [2, 28], none, none, none, [4, 0], unknown),
    name,
    numbers([2, 1], [2, 24], [8, size], [8, TEXT.length], [8, 0]),
  ]);
  return Buffer.concat([
    local,
    entry,
    numbers([4, 0x06064b50], [8, 44], [4, 0], [8, 0], [8, count], [8, count], [8, entry.length], [8, local.length]),
    numbers([4, 0x07064b50], [4, 0], [8, local.length + entry.length], [4, 1]),
    numbers([4, 0x06054b50], [4, 0], unknown, unknown, unknown, none),
  ]);
}

describe("a zip", () => {
  it("gives back any files, stored or deflated", () => {
    const files = fc.dictionary(fc.constantFrom("a", "b/c.pcd", "ü/猫.las", "x y"), fc.uint8Array({ maxLength: 300 }));
    return fc.assert(
      fc.asyncProperty(files, fc.constantFrom(0, 6), async (given, level) => {
        expect(await unzip(zipSync({ ...given }, { level }))).toEqual({ ...given });
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it.each([0, 1])("gives back a file of many pieces at level %i", async (level) => {
    const large = new Uint8Array(9_000_000).map((_, at) => (at * at) >> 9);
    expect(Buffer.compare((await unzip(zipSync({ large }, { level }))).large, large)).toBe(0);
  });

  it("may have data descriptors, zip64's fields, and names as Windows writes them", async () => {
    const pieces = [];
    const stream = new Zip((_, piece) => pieces.push(piece));
    const member = new ZipDeflate("a.pcd");
    stream.add(member);
    member.push(TEXT, true);
    stream.end();
    expect(await unzip(Buffer.concat(pieces))).toEqual({ "a.pcd": TEXT });
    expect(await unzip(zip64({ name: Buffer.from("B\x84ume\\1.pcd", "latin1") }))).toEqual({ "Bäume/1.pcd": TEXT });
  });

  it.each([
    [/checksum \(CRC\)/, tampered({ a: TEXT }, (entry) => entry[16]++)],
    [/checksum \(CRC\)/, tampered({ a: [TEXT, { level: 0 }] }, (entry) => entry[16]++)],
    [/encrypted/, tampered({ a: TEXT }, (entry) => entry[8]++)],
    [/compressed with Deflate64/, tampered({ a: TEXT }, (entry) => entry[10]++)],
    [/not of the 10 bytes declared/, tampered({ a: new Uint8Array(5e6) }, (entry) => entry.writeUInt32LE(10, 24))],
    [/overlap/, tampered({ a: TEXT, b: TEXT }, (entry) => entry.writeUInt32LE(100, 20))],
    [/5,000,000,000 bytes; the limit is 4 GB/, zip64({ size: 5e9 })],
    [/200,000 members; the limit is 100,000/, zip64({ count: 200_000 })],
  ])("is refused with %s", (message, zip) => expect(unzip(zip)).rejects.toThrow(message));

  it("gives the same files or an InputError when cut or changed anywhere", () => {
    const zip = zipSync({ a: TEXT, b: [TEXT.subarray(0, 50), { level: 0 }] });
    return fc.assert(
      fc.asyncProperty(fc.constantFrom(zip, zip64()), fc.nat(), fc.nat(255), async (sound, place, byte) => {
        const at = sound.length - 1 - (place % Math.min(sound.length, zip.length));
        await expect(unzip(sound.subarray(0, at))).rejects.toThrow(/cut short/);
        const outcome = await unzip(Uint8Array.from(sound).fill(byte, at, at + 1)).catch((error) => error);
        if (outcome instanceof Error) expect(outcome).toBeInstanceOf(InputError);
        else expect(Object.values(await unzip(sound))).toEqual(expect.arrayContaining(Object.values(outcome)));
      }),
      { seed: 2, numRuns: 300 },
    );
  });
});

describe("the clouds of a zip", () => {
  const list = (zip) => listArchive("all.zip", new Blob([zip]));

  it("leave out hidden and other files, and come in a folder's order", async () => {
    const names = ["b.ply", "a-1/x.las", "a/x.pcd.gz", "__MACOSX/a/x.pcd", "a/._x.pcd", ".old/x.pcd", "photo.jpg"];
    const zip = zipSync({
      ...Object.fromEntries(names.map((name) => [name, TEXT])),
      "README.txt": Buffer.from("Scans"),
    });
    expect((await list(zip)).map(({ path }) => path)).toEqual(["a/x.pcd.gz", "a-1/x.las", "b.ply"]);
    await expect(list(zipSync({ "photo.jpg": TEXT }))).rejects.toThrow("all.zip: The zip holds no point clouds.");
  });

  it("are held to a limit together, before any is inflated", async () => {
    const files = Object.fromEntries([..."abcde"].map((name) => [`${name}.txt`, TEXT]));
    const zip = tampered(files, (entry) => entry.writeUInt32LE(3.5e9, 24));
    await expect(list(zip)).rejects.toThrow(/17,500,000,000 bytes; the limit is 16 GB/);
  });

  it("name a zip within", async () => {
    const zip = zipSync({ "inner.zip": zipSync({ "a.pcd": TEXT }) });
    const [member] = await list(zip);
    await expect(unpack("all.zip/inner.zip", new Blob([zip]), member)).rejects.toThrow(/inner.zip: A zip inside a zip/);
  });
});

it("a gzip file is inflated, and refused when it is cut short", async () => {
  const packed = gzipSync(TEXT);
  expect(await bytesOf(await unpack("a.xyz.gz", new Blob([packed])))).toEqual(TEXT);
  await expect(unpack("a.xyz.gz", new Blob([packed.subarray(0, -3)]))).rejects.toThrow(/a.xyz.gz: .*cut short/);
});
