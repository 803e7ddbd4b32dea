import { type Cloud, type Field, fileCoordinates } from "../../cloud/cloud.ts";
import { formatFloat64 } from "../decimal.ts";
import { writeAscii } from "./ascii.ts";
import { writeBinary } from "./binary.ts";
import { writeCompressed } from "./compressed.ts";
import { ARRAY_TYPES, type Encoding, PADDING_NAME } from "./header.ts";

const BODY_WRITERS: Record<Encoding, (fields: readonly Field[], points: number) => Iterable<BlobPart>> = {
  ascii: writeAscii,
  binary: writeBinary,
  binary_compressed: writeCompressed,
};

export function writePcd(cloud: Cloud, encoding: Encoding): Blob {
  const fields = [...axisFields(cloud), ...cloud.fields];
  const { position, orientation } = cloud.viewpoint;
  const header = [
    "# .PCD v0.7 - Point Cloud Data file format",
    "VERSION 0.7",
    `FIELDS ${headerNames(fields).join(" ")}`,
    `SIZE ${fields.map(({ values }) => values.BYTES_PER_ELEMENT).join(" ")}`,
    `TYPE ${fields.map(typeLetter).join(" ")}`,
    `COUNT ${fields.map(({ width }) => width).join(" ")}`,
    `WIDTH ${cloud.count}`,
    "HEIGHT 1",
    `VIEWPOINT ${[...position, ...orientation].map(formatFloat64).join(" ")}`,
    `POINTS ${cloud.count}`,
    `DATA ${encoding}\n`,
  ].join("\n");
  // A blob of each part as it comes, so that the parts and their copies are never all in memory together.
  return new Blob([header, ...Array.from(BODY_WRITERS[encoding](fields, cloud.count), (part) => new Blob([part]))]);
}

/** x, y and z as float32, which is all that most PCL programs read, unless that would lose digits. */
function axisFields(cloud: Cloud): Field[] {
  const coordinates = fileCoordinates(cloud);
  const fitsFloat32 = coordinates instanceof Float32Array || coordinates.every((value) => Math.fround(value) === value);
  return ["x", "y", "z"].map((name, axis) => {
    const values = fitsFloat32 ? new Float32Array(cloud.count) : new Float64Array(cloud.count);
    for (let point = 0; point < values.length; point++) values[point] = coordinates[3 * point + axis];
    return { name, width: 1, values };
  });
}

function typeLetter({ values }: Field): string {
  return Object.keys(ARRAY_TYPES).filter((type) => values instanceof ARRAY_TYPES[type])[0][0];
}

/** Each name as one word that is no comment, no padding and no other field's name. */
function headerNames(fields: readonly Field[]): string[] {
  const taken = new Set([PADDING_NAME]);
  return fields.map(({ name }) => {
    const word = name.replace(/^#|[\s\p{Cc}]/gu, "_") || "field";
    let unique = word;
    for (let copy = 2; taken.has(unique); copy++) unique = `${word}_${copy}`;
    taken.add(unique);
    return unique;
  });
}
