// Builds LAS files byte by byte, without the product's writer.
import { crc32 } from "node:zlib";

export const POINT_BYTES = [20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67];
export const UTM_WKT =
  'PROJCS["ETRS89 / UTM zone 32N",GEOGCS["ETRS89",AUTHORITY["EPSG","4258"]],AUTHORITY["EPSG","25832"]]';

export const wktRecord = (wkt) => ({ owner: "LASF_Projection", id: 2112, content: Buffer.from(`${wkt}\0`) });

/** Bytes without a pattern, of which most repeat those of the point before, as in a real scan. */
export function noisyPoints(count, pointBytes, seed = 1) {
  const points = Buffer.alloc(count * pointBytes);
  for (let at = 0; at < points.length; at++) {
    const hash = crc32(`${seed} ${crc32(`${at}`)}`);
    points[at] = at < pointBytes || hash % 3 === 0 ? hash >>> 24 : points[at - pointBytes];
  }
  return points;
}

/** `points` are the bytes of all the points. */
export function lasFile({
  format = 0,
  minor = format > 5 ? 4 : 3,
  extraBytes = 0,
  points,
  scale = [0.001, 0.001, 0.01],
  offset = [500_000, 5_800_000, 0],
  records = [],
}) {
  const header = Buffer.alloc([227, 227, 227, 235, 375][minor]);
  const pointBytes = POINT_BYTES[format] + extraBytes;
  const encoded = Buffer.concat(
    records.flatMap(({ owner, id, content }) => {
      const start = Buffer.alloc(54);
      start.write(owner, 2);
      start.writeUInt16LE(id, 18);
      start.writeUInt16LE(content.length, 20);
      return [start, content];
    }),
  );
  header.write("LASF");
  header.set([1, minor], 24);
  header.writeUInt16LE(header.length, 94);
  header.writeUInt32LE(header.length + encoded.length, 96);
  header.writeUInt32LE(records.length, 100);
  header[104] = format;
  header.writeUInt16LE(pointBytes, 105);
  header.writeUInt32LE(points.length / pointBytes, minor === 4 ? 247 : 107);
  for (const [index, value] of [...scale, ...offset].entries()) header.writeDoubleLE(value, 131 + 8 * index);
  return Buffer.concat([header, encoded, points]);
}

/** What `fixtures/format-N.laz` holds. LASzip 3.4.3 compressed these files, in chunks of 64 points. */
export function fixtureAsLas(format) {
  return lasFile({ format, extraBytes: 2, points: noisyPoints(150, POINT_BYTES[format] + 2, format) });
}

export const FIXTURE_FORMATS = [3, 5, 10];

/** The parts of a LAS file that a round trip must keep. */
export function essenceOf(file) {
  const start = file.readUInt32LE(96);
  return { format: [...file.subarray(104, 107)], grid: file.subarray(131, 179), points: file.subarray(start) };
}
