import type { Cloud, FieldValues } from "../../cloud/cloud.ts";
import { InputError } from "../../errors.ts";
import { counted } from "../../text.ts";
import { cloudFromColumns } from "../columns.ts";
import { checkCloudSize, checkFileSize, quote, readBytes } from "../reading.ts";
import { readAscii } from "./ascii.ts";
import { readBinary } from "./binary.ts";
import type { Body, BodyValues } from "./body.ts";
import { readCompressed } from "./compressed.ts";
import { bytesPerPoint, type DeclaredField, type Encoding, type Header, parseHeader } from "./header.ts";

const MAX_HEADER_BYTES = 1 << 18;

const BODY_READERS: Record<Encoding, (body: Body) => Promise<BodyValues>> = {
  ascii: readAscii,
  binary: readBinary,
  binary_compressed: readCompressed,
};

/** Types whose every value is a float32. */
const FITS_FLOAT32 = /F4|1|2/;

export async function readPcd(name: string, data: Blob, onProgress: (fraction: number) => void): Promise<Cloud> {
  const header = parseHeader(await readBytes(data, 0, MAX_HEADER_BYTES));
  const axes = findAxes(header);
  checkFileSize(data.size);
  checkCloudSize(header.points, bytesPerPoint(header.fields));
  try {
    const values = await BODY_READERS[header.encoding]({ header, data, axes, onProgress });
    return assemble(name, header, axes, values);
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    throw new InputError(`There is not enough memory for ${counted(header.points, "point")}.`, { cause });
  }
}

function findAxes({ fields }: Header): DeclaredField[] {
  const candidates = ["x", "y", "z"].map((axis) => {
    const exact = fields.filter(({ name }) => name === axis);
    return { axis, found: exact.length > 0 ? exact : fields.filter(({ name }) => name.toLowerCase() === axis) };
  });
  const missing = candidates.filter(({ found }) => found.length === 0).map(({ axis }) => axis);
  if (missing.length > 0) {
    const present = quote(fields.map(({ name }) => name).join(" "));
    const list = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(missing);
    throw new InputError(`The cloud has no ${list} field. Its fields are ${present}.`);
  }
  return candidates.map(({ axis, found }) => {
    if (found.length > 1 || found[0].width > 1) throw new InputError(`Each point has more than one ${axis}.`);
    return found[0];
  });
}

function assemble(
  name: string,
  { viewpoint }: Header,
  axes: readonly DeclaredField[],
  { columns, exceedsFloat32 }: BodyValues,
): Cloud {
  const [x, y, z] = axes.map((axis) => columns.get(axis) as FieldValues);
  const fields = [...columns]
    .filter(([field]) => !axes.includes(field))
    .map(([{ name, width }, values]) => ({ name, width, values }));
  const table = { axes: [x, y, z] as const, fields, viewpoint };
  if (!axes.every(({ type }) => FITS_FLOAT32.test(type))) return cloudFromColumns(name, table, Float64Array);
  if (exceedsFloat32) {
    // Far from zero, the declared float32 would collapse the points into stripes. Near zero it loses nothing of use.
    const precise = cloudFromColumns(name, table, Float64Array);
    if (precise.origin.some((value) => value !== 0)) return precise;
  }
  return cloudFromColumns(name, table, Float32Array);
}
