import { InputError } from "../../errors.ts";
import { type DeclaredField, declareField } from "../declared-fields.ts";
import { headerLines, MAX_HEADER_BYTES } from "../header-lines.ts";
import { listed, quote } from "../reading.ts";
import { TYPE_NAMES } from "./types.ts";

const FORMATS = ["ascii", "binary_little_endian", "binary_big_endian"];

export interface Property extends DeclaredField {
  /** Of a list only: the type of its length. `type` is then that of its items. */
  readonly lengthType?: string;
}

export interface Element {
  readonly name: string;
  readonly count: number;
  readonly properties: Property[];
}

export interface Header {
  readonly isAscii: boolean;
  readonly elements: readonly Element[];
  readonly comments: readonly string[];
  readonly lineCount: number;
  readonly byteLength: number;
}

/** Parses the header that these bytes, the start of a file, begin with. */
export function parseHeader(bytes: Uint8Array): Header {
  const elements: Element[] = [];
  const comments: string[] = [];
  let format: string | undefined;
  let hasBegun = false;
  for (const { text, line, end, isCut } of headerLines(bytes)) {
    const fault = (cause: string): InputError => new InputError(`Line ${line}: ${cause}`);
    const [first, ...words] = text.match(/\S+/g) ?? [""];
    const keyword = first.toLowerCase();
    if (keyword === "") continue;
    if (!hasBegun) {
      if (keyword !== "ply") throw new InputError(`Not a PLY file: it begins with ${quote(text)}, not "ply".`);
      hasBegun = true;
    } else if (keyword === "end_header") {
      if (!format) throw fault("The header has no format line.");
      return { isAscii: format === "ascii", elements, comments, lineCount: line, byteLength: end };
    } else if (isCut) {
      break;
    } else if (keyword === "format") {
      format = FORMATS.find((name) => name === words[0]?.toLowerCase());
      if (!format) throw fault(`The format is ${quote(words[0] ?? "")}, not ${listed(FORMATS, "or")}.`);
    } else if (keyword === "element") {
      if (words.length !== 2 || !/^\d+$/.test(words[1])) throw fault(`${quote(text)} is not an element and its count.`);
      elements.push({ name: words[0].toLowerCase(), count: Number(words[1]), properties: [] });
    } else if (keyword === "property") {
      const element = elements.at(-1);
      if (!element || !format) throw fault("A property comes before the format or before any element.");
      element.properties.push(parseProperty(words, format === "binary_big_endian", fault));
    } else if (keyword === "comment") {
      comments.push(text.trim().slice(keyword.length).trim());
    } else if (!/^(obj_info|created|#)/.test(keyword)) {
      throw fault(`${quote(first)} is not a PLY keyword, and no end_header line came before it.`);
    }
  }
  throw new InputError(
    bytes.length < MAX_HEADER_BYTES
      ? "The file is truncated: its header has no end_header line."
      : `The header is longer than the limit of ${MAX_HEADER_BYTES >> 10} kB.`,
  );
}

function parseProperty(words: string[], isBigEndian: boolean, fault: (cause: string) => InputError): Property {
  const isList = words[0]?.toLowerCase() === "list";
  const nameStart = isList ? 3 : 1;
  if (words.length <= nameStart) throw fault("The property lacks its type or its name.");
  const types = words.slice(isList ? 1 : 0, nameStart).map((word) => {
    const type = Object.keys(TYPE_NAMES).find((key) => TYPE_NAMES[key].includes(word.toLowerCase()));
    if (!type) throw fault(`${quote(word)} is not a PLY type.`);
    return type;
  });
  const field = declareField(words.slice(nameStart).join(" "), types[types.length - 1], 1, isBigEndian);
  return isList ? { ...field, lengthType: types[0] } : field;
}
