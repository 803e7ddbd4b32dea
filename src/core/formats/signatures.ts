import { InputError } from "../errors.ts";
import { CLOUD_KINDS, type CloudKind, kindOfFile } from "./file-kinds.ts";
import { listed, readBytes } from "./reading.ts";

const SIGNATURE_BYTES = 1024;

/** How the formats that announce themselves begin, a character a byte. */
const SIGNATURES: readonly [kind: CloudKind, signature: RegExp][] = [
  ["PLY", /^\s*ply[ \t]*[\r\n]/i],
  ["PCD", /^\s*(# ?\.PCD |(#.*\s+)*(VERSION [\d.]+\s+)?(FIELDS|COLUMNS) .*\s+(SIZE|TYPE|WIDTH|POINTS) )/],
  ["LAS", /^LASF/],
  ["E57", /^ASTM-E57/],
  ["NumPy", /^\x93NUMPY/],
  ["OFF", /^\s*(ST)?C?N?OFF\s*(#.*\s+)*\d+\s+\d/],
  ["STL", /^\s*solid\b.*\s+facet\s/i],
];

/** Files that get mistaken for a cloud, and what to say of each. */
const FOREIGN_SIGNATURES: readonly [cause: string, signature: RegExp][] = [
  ["It is a web page, not a cloud. Its download may have failed.", /^\s*<(!doctype )?html/i],
  ["It is a Git LFS pointer, not a cloud. Fetch the file with git lfs pull.", /^version https:\/\/git-lfs/],
  ["It is a zip archive, such as .npz or .xlsx. Unpack it, or save it as .npy or .csv.", /^PK\cC\cD/],
  ["It is compressed with gzip. Unpack it.", /^.\x8b\x08/s],
  ["It is in CloudCompare's own BIN format. Save it from there as PLY, LAS or PCD.", /^CCB\d/],
];

/** The format that a file's first bytes give or, where they give none, its name's extension. */
export async function identify(name: string, data: Blob): Promise<CloudKind> {
  const start = String.fromCharCode(...(await readBytes(data, 0, SIGNATURE_BYTES))).replace(/^\xef\xbb\xbf/, "");
  const signed = SIGNATURES.find(([, signature]) => signature.test(start));
  if (signed) return signed[0];
  const foreign = FOREIGN_SIGNATURES.find(([, signature]) => signature.test(start));
  if (foreign) throw new InputError(foreign[0]);
  const named = kindOfFile(name);
  if (named) return named;
  throw new InputError(`Neither its name nor its content is that of ${listed(Object.keys(CLOUD_KINDS), "or")}.`);
}
