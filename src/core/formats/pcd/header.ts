import { DEFAULT_VIEWPOINT, type Viewpoint } from "../../cloud/cloud.ts";
import { InputError } from "../../errors.ts";
import { counted } from "../../text.ts";
import { parseDecimal } from "../decimal.ts";
import { ARRAY_TYPES, type DeclaredField, PADDING_NAME } from "../declared-fields.ts";
import { ENCODINGS, type Encoding } from "../file-kinds.ts";
import { headerLines } from "../header-lines.ts";
import { quote } from "../reading.ts";

export interface Header {
  /** In the file's order, padding included. */
  readonly fields: readonly DeclaredField[];
  readonly points: number;
  readonly viewpoint: Viewpoint;
  readonly encoding: Encoding;
  readonly lineCount: number;
  readonly byteLength: number;
}

interface Entry {
  readonly keyword: string;
  readonly words: readonly string[];
  readonly line: number;
}

type Entries = ReadonlyMap<string, Entry>;

const KEYWORDS = ["VERSION", "FIELDS", "SIZE", "TYPE", "COUNT", "WIDTH", "HEIGHT", "VIEWPOINT", "POINTS", "DATA"];

/** Parses the header that these bytes, the start of a file, begin with. */
export function parseHeader(bytes: Uint8Array): Header {
  const { entries, data, byteLength } = splitEntries(bytes);
  const encoding = ENCODINGS.find((name) => name === data.words.join(" ").toLowerCase());
  if (!encoding) throw faultIn(data, `is ${quote(data.words.join(" "))}, not one of ${ENCODINGS.join(", ")}`);
  return {
    fields: parseFields(entries),
    points: parsePointCount(entries),
    viewpoint: parseViewpoint(entries.get("VIEWPOINT")),
    encoding,
    lineCount: data.line,
    byteLength,
  };
}

function faultIn({ line, keyword }: Entry, fault: string): InputError {
  return new InputError(`Line ${line}: ${keyword} ${fault}.`);
}

function splitEntries(bytes: Uint8Array): { entries: Entries; data: Entry; byteLength: number } {
  const entries = new Map<string, Entry>();
  for (const { text, line, end, isCut } of headerLines(bytes)) {
    const [first, ...words] = text.replace(/(^|\s)#.*/s, "").match(/\S+/g) ?? [""];
    const keyword = first.toUpperCase().replace(/^COLUMNS$/, "FIELDS");
    if (keyword === "") continue;
    if (!KEYWORDS.includes(keyword)) {
      if (entries.size === 0) throw new InputError(`Not a PCD file: line ${line} is ${quote(text)}, not a header.`);
      if (isCut) break;
      throw new InputError(`Line ${line}: ${quote(first)} is not a PCD keyword, and no DATA line came before it.`);
    }
    const entry = { keyword, words, line };
    if (entries.has(keyword)) throw faultIn(entry, "is given twice");
    entries.set(keyword, entry);
    if (keyword === "DATA") return { entries, data: entry, byteLength: end };
  }
  throw new InputError(
    entries.size === 0 ? "Not a PCD file: it has no header." : "The file is truncated: its header has no DATA line.",
  );
}

function wholeNumbers(entry: Entry): number[] {
  const wrong = entry.words.find((word) => !/^\+?\d+$/.test(word));
  if (wrong) throw faultIn(entry, `has ${quote(wrong)} where a whole number belongs`);
  return entry.words.map(Number);
}

function checkLength(entry: Entry, length: number): Entry {
  if (entry.words.length !== length) throw faultIn(entry, `has ${counted(entry.words.length, "value")}, not ${length}`);
  return entry;
}

function parseFields(entries: Entries): DeclaredField[] {
  const names = entries.get("FIELDS")?.words;
  if (!names) throw new InputError("The header has no FIELDS line.");
  const [sizeEntry, typeEntry, countEntry] = ["SIZE", "TYPE", "COUNT"].map((keyword) => {
    const entry = entries.get(keyword);
    return entry && checkLength(entry, names.length);
  });
  const sizes = sizeEntry && wholeNumbers(sizeEntry);
  const widths = countEntry && wholeNumbers(countEntry);
  return names.flatMap((name, index) => {
    const letter = typeEntry?.words[index] ?? "F";
    const size = sizes?.[index] ?? 4;
    const width = widths?.[index] ?? 1;
    const type = `${letter.toUpperCase()}${size}`;
    if (width === 0) return [];
    if (name !== PADDING_NAME && !(type in ARRAY_TYPES)) {
      throw new InputError(
        `Field ${quote(name)} has TYPE ${quote(letter)} and SIZE ${size}. PCD has F of 4 or 8 bytes, I and U of 1, 2, 4 or 8, and B of 1.`,
      );
    }
    return { name, type, width, bytesPerPoint: size * width };
  });
}

function parsePointCount(entries: Entries): number {
  const [width, height = 1, points] = ["WIDTH", "HEIGHT", "POINTS"].map((keyword) => {
    const entry = entries.get(keyword);
    return entry && wholeNumbers(checkLength(entry, 1))[0];
  });
  if (width === undefined) {
    if (points === undefined) throw new InputError("The header has neither POINTS nor WIDTH.");
    return points;
  }
  if (points !== undefined && points !== width * height) {
    throw new InputError(
      `The header contradicts itself: WIDTH ${width} times HEIGHT ${height} is not POINTS ${points}.`,
    );
  }
  return width * height;
}

function parseViewpoint(entry: Entry | undefined): Viewpoint {
  if (!entry) return DEFAULT_VIEWPOINT;
  const [x, y, z, qw, qx, qy, qz] = checkLength(entry, 7).words.map((word) => {
    const value = parseDecimal(word) ?? NaN;
    if (!Number.isFinite(value)) throw faultIn(entry, `has ${quote(word)} where a finite number belongs`);
    return value;
  });
  return { position: [x, y, z], orientation: [qw, qx, qy, qz] };
}
