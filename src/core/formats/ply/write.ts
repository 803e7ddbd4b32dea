import { AXES, type Cloud, DEFAULT_VIEWPOINT, type Field } from "../../cloud/cloud.ts";
import { asBytes, fullIntensity } from "../../cloud/colour-depth.ts";
import { CHANNEL_NAMES, findChannels } from "../../cloud/colours.ts";
import { NORMAL_FIELDS } from "../../cloud/pose.ts";
import { PADDING_NAME, typeOf } from "../declared-fields.ts";
import { findTriple, splitWide } from "../field-names.ts";
import type { Encoding } from "../file-kinds.ts";
import { planUnpacking, unpackColour } from "../unpack-colour.ts";
import {
  encodeChunks,
  encodeLines,
  encodeRecords,
  formatViewpoint,
  headerWord,
  slicerOf,
  uniqueNames,
} from "../writing.ts";
import { COMMENT_MARK, TYPE_NAMES } from "./types.ts";

/** RPly, with which CloudCompare and Open3D read, refuses longer words and lines. */
const LONGEST_WORD = 200;
const LONGEST_COMMENT = 1000;

/** Writes only the types and names that other programs know. Comments let the reader undo that. */
export function writePly(cloud: Cloud, encoding: Encoding): Blob {
  const unpacking = planUnpacking(cloud.fields);
  const previewScale = previewScaleOf(cloud.fields);
  const names = unpackColour(
    cloud.fields.map((field) => ({ ...field, values: field.values.subarray(0, 0) })),
    unpacking,
  );
  const words = propertyWords(names, previewScale !== undefined);
  const sliceCloud = slicerOf(cloud);
  const slice = (start: number, end: number): Field[] => {
    const [x, y, z, ...own] = sliceCloud(start, end);
    const fields = unpackColour(own, unpacking).map((field, index) => ({ ...field, name: words[index] }));
    const preview = previewScale === undefined ? [] : previewOf(own, previewScale);
    return [x, y, z, ...preview, ...fields.flatMap((field) => splitWide(field)).flatMap(splitHalves)];
  };

  const viewpoint = formatViewpoint(cloud.viewpoint);
  const comments = [
    ...(viewpoint === formatViewpoint(DEFAULT_VIEWPOINT) ? [] : [`viewpoint ${viewpoint}`]),
    ...(unpacking ? [`packed ${cloud.fields[unpacking.index].name} ${unpacking.top ?? ""}`.trim()] : []),
    ...(previewScale === undefined ? [] : ["preview"]),
    ...names.flatMap(({ name }, index) => nameComment(name, words[index])),
  ];
  const header = [
    "ply",
    `format ${encoding === "ascii" ? "ascii" : "binary_little_endian"} 1.0`,
    ...comments.map((comment) => `comment ${COMMENT_MARK} ${comment}`),
    `element vertex ${cloud.count}`,
    ...slice(0, 0).map(({ name, values }) => `property ${TYPE_NAMES[typeOf(values)][0]} ${name}`),
    "end_header\n",
  ].join("\n");
  return new Blob([header, encodeChunks(slice, cloud.count, encoding === "ascii" ? encodeLines : encodeRecords)]);
}

/** Other programs take a colour's channels for bytes. Deeper ones get a copy in bytes, by this factor. */
function previewScaleOf(fields: readonly Field[]): number | undefined {
  const channels = findChannels(fields)?.map(({ values }) => values);
  return channels?.some((values) => !(values instanceof Uint8Array)) ? 255 / fullIntensity(channels) : undefined;
}

function previewOf(fields: readonly Field[], scale: number): Field[] {
  const channels = findChannels(fields) ?? [];
  return channels.map(({ values }, channel) => ({
    name: CHANNEL_NAMES[channel],
    width: 1,
    values: asBytes(values, scale),
  }));
}

/** Each name as one word of ASCII without brackets, which mark the parts of a field. */
function propertyWords(fields: readonly Field[], hasPreview: boolean): string[] {
  const channels = findChannels(fields) ?? [];
  const normals = findTriple(fields, NORMAL_FIELDS) ?? [];
  const words = fields.map((field) => {
    if (normals.includes(field)) return `n${AXES[normals.indexOf(field)]}`;
    if (channels.includes(field)) return field.name.toLowerCase() + (hasPreview ? "_exact" : "");
    return headerWord(field.name.slice(0, LONGEST_WORD).replace(/[^!-~]|[[\]]/g, "_"));
  });
  return uniqueNames(words, [PADDING_NAME, ...AXES, ...(hasPreview ? CHANNEL_NAMES : [])]);
}

/** The reader calls nx `normal_x` before it looks at these comments. */
function nameComment(name: string, word: string): string[] {
  const asRead = /^normal_[xyz]$/i.test(name) ? word.replace(/^n([xyz])$/, "normal_$1") : word;
  // Encoding throws on half a surrogate pair.
  const comment = `name ${asRead} ${encodeURIComponent(name.replace(/\p{Cs}/gu, "\ufffd"))}`;
  return asRead === name || comment.length > LONGEST_COMMENT ? [] : [comment];
}

/** PLY has no 64-bit integers. */
function splitHalves(field: Field): Field[] {
  const { name, values } = field;
  if (!(values instanceof BigInt64Array || values instanceof BigUint64Array)) return [field];
  const words = new Uint32Array(values.buffer, values.byteOffset, 2 * values.length);
  const [low, high] = splitWide({ name, width: 2, values: words }, ["low", "high"]);
  return [low, values instanceof BigInt64Array ? { ...high, values: new Int32Array(high.values.buffer) } : high];
}
