import { InputError } from "../errors.ts";
import { CLOUD_KINDS, type CloudKind, kindOfFile } from "./file-kinds.ts";
import { STL_HEADER_BYTES, stlTriangles } from "./mesh/stl-header.ts";
import { listed, readBytes } from "./reading.ts";

const SIGNATURE_BYTES = 1024;

/** How the formats that announce themselves begin, a character a byte. */
const SIGNATURES: readonly [kind: CloudKind, signature: RegExp][] = [
  ["PLY", /^\s*ply[ \t]*[\r\n]/i],
  ["PCD", /^(FIELDS|COLUMNS)[ \t].*[\r\n]+(SIZE|TYPE|WIDTH|POINTS)[ \t]/m],
  ["LAS", /^LASF/],
  ["E57", /^ASTM-E57/],
  ["NumPy", /^\x93NUMPY/],
  ["OFF", /^\s*(ST)?C?N?OFF\s*\d+\s+\d/],
  ["STL", /^\s*solid\b.*[\r\n]\s*facet\s/i],
  ["OBJ", /^v[ \t]+[-+.\d]\S*[ \t]+[-+.\d]\S*[ \t]+[-+.\d]/m],
  ["PTX", /^\s*(\d+[ \t]*(\r\n?|\n)){2}( *\S+[ \t]+\S+[ \t]+\S+[ \t]*(\r\n?|\n)){4} *(\S+[ \t]+){3}\S+[ \t]*[\r\n]/],
];

/** Files that get mistaken for a cloud, and what to say of each. */
const FOREIGN_SIGNATURES: readonly [cause: string, signature: RegExp][] = [
  ["It is a web page, not a cloud. Its download may have failed.", /^\s*<(!doctype )?html/i],
  ["It is a Git LFS pointer, not a cloud. Fetch the file with git lfs pull.", /^version https:\/\/git-lfs/],
  ["It is a zip archive, such as .npz or .xlsx. Unpack it, or save it as .npy or .csv.", /^PK\cC\cD/],
  ["It is compressed with gzip. Unpack it.", /^\p{Cc}\x8b\cH/u],
  ["It is in CloudCompare's own BIN format. Save it from there as PLY, LAS or PCD.", /^CCB\d/],
];

/** Two lines in a row that each begin with three numbers. */
const ROWS_OF_NUMBERS = /^([ \t]*([-+.\de]+[ \t,;|]+){2}[-+.\d].*(\r\n?|\n|$)){2}/im;

/** The format that a file's first bytes give or, where they give none, its name's extension. */
export async function identify(name: string, data: Blob): Promise<CloudKind> {
  const bytes = await readBytes(data, 0, SIGNATURE_BYTES);
  const start = String.fromCharCode(...bytes).replace(/^\xef\xbb\xbf/, "");
  const named = kindOfFile(name);
  // The name settles it between a format's own signature and a chance likeness to another's.
  const signed = SIGNATURES.filter(([, signature]) => signature.test(start)).map(([kind]) => kind);
  if (signed.length > 0) return named && signed.includes(named) ? named : signed[0];
  if (data.size > STL_HEADER_BYTES) {
    const { promised, held } = stlTriangles(bytes, data.size);
    if (promised === held) return "STL";
  }
  const foreign = FOREIGN_SIGNATURES.find(([, signature]) => signature.test(start));
  if (foreign) throw new InputError(foreign[0]);
  if (named && named !== "KITTI") return named;
  if (!bytes.includes(0) && ROWS_OF_NUMBERS.test(start)) return "XYZ";
  if (named) return named;
  const extension = /\.(\w+)$/.exec(name)?.[1].toUpperCase();
  const subject = extension ?? "Its content";
  throw new InputError(`${subject} is not supported. Clouds are read from ${listed(Object.keys(CLOUD_KINDS))}.`);
}
