import type { Cloud, Field, FieldValues } from "../../cloud/cloud.ts";
import { BYTE_TO_WORD, CHANNEL_NAMES, findChannels, widenColour } from "../../cloud/colours.ts";
import {
  type Attribute,
  bytesOfAttribute,
  FIRST_EXTENDED_FORMAT,
  type Part,
  POINT_FORMATS,
  standardLayout,
} from "./attributes.ts";
import { describeField, type ExtraAttribute, readExtraAttributes } from "./extra-bytes.ts";
import type { Column } from "./points.ts";
import { encodeValues } from "./scaling.ts";

/** Where each of a cloud's fields goes in a point's bytes. */
export interface Plan {
  readonly pointFormat: number;
  readonly pointBytes: number;
  readonly columns: readonly Column[];
  readonly extras: readonly ExtraAttribute[];
}

interface ExtraColumn extends Column {
  readonly attribute: ExtraAttribute;
}

/** Attributes that programs show as brightness. */
const BRIGHTNESSES: readonly string[] = ["intensity", ...CHANNEL_NAMES, "nir"];

/** A field goes into the standard attribute of its name if that loses nothing, and otherwise into extra bytes. */
export function planPoints(cloud: Cloud): Plan {
  const kept = keepExtraBytes(cloud);
  const free = widenColour(
    cloud.fields.filter((field) => !kept.has(field)),
    cloud.las?.colourFactor ?? BYTE_TO_WORD,
  );
  const pointFormat = choosePointFormat(cloud.las?.pointFormat ?? FIRST_EXTENDED_FORMAT, free);
  const standard = standardLayout(pointFormat);
  const matches = standard.attributes.map((attribute) => {
    const field = findNamed(free, attribute.name);
    return { attribute, field, stored: field && encodeValues(attribute, field.values) };
  });
  // The channels share one scale, so all three are approximated if one is.
  const channels = matches.filter(({ attribute }) => CHANNEL_NAMES.some((name) => name === attribute.name));
  if (channels.some(({ stored }) => !stored)) for (const channel of channels) channel.stored = undefined;

  const columns: Column[] = matches.flatMap(({ attribute, field, stored }) => {
    const values = stored ?? standIn(attribute.name, field?.values, cloud.count);
    return values ? { attribute, stored: values } : [];
  });
  const extras = [...kept.values()];
  const taken = new Set([..."XYZ", ...[...matches, ...extras].map(({ attribute }) => attribute.name)]);
  for (const field of free) {
    const match = matches.find((candidate) => candidate.field === field);
    if (match?.stored) continue;
    const named = { ...field, name: match?.attribute.name ?? field.name };
    extras.push({ attribute: describeField(named, taken, match !== undefined), stored: field.values });
  }
  let pointBytes = standard.bytes;
  for (const { attribute, stored } of extras) {
    columns.push({ attribute: { ...attribute, at: pointBytes }, stored });
    pointBytes += bytesOfAttribute(attribute);
  }
  return { pointFormat, pointBytes, columns, extras: extras.map(({ attribute }) => attribute) };
}

function findNamed(fields: readonly Field[], wanted: string): Field | undefined {
  const found = fields.filter(({ name, width }) => name.toLowerCase() === wanted && width === 1);
  return found.find(({ name }) => name === wanted) ?? found[0];
}

/** The fields that came from extra bytes and still fit them, which keep their type, scale and description. */
function keepExtraBytes({ fields, las }: Cloud): Map<Field, ExtraColumn> {
  const kept = new Map<Field, ExtraColumn>();
  for (const attribute of las ? readExtraAttributes(las.records, standardLayout(las.pointFormat)) : []) {
    const field = fields.find(({ name, width }) => name === attribute.name && width === attribute.width);
    const stored = field && !attribute.isReplacement && encodeValues(attribute, field.values);
    if (stored) kept.set(field, { attribute, stored });
  }
  return kept;
}

/** The first format with all that `least` has, and with room for the time, colour and infrared among the fields. */
function choosePointFormat(least: number, fields: readonly Field[]): number {
  const parts: Part[] = [...POINT_FORMATS[least]];
  if (findNamed(fields, "gps_time")) parts.push("time");
  if (findChannels(fields)) parts.push("colour");
  if (findNamed(fields, "nir") && parts.includes("colour") && least >= FIRST_EXTENDED_FORMAT) parts.push("infrared");
  return POINT_FORMATS.findIndex((format) => parts.every((part) => format.includes(part)));
}

/** What other programs find in an attribute that no field fills exactly. Without one, it is zero. */
function standIn(name: Attribute["name"], values: FieldValues | undefined, count: number): FieldValues | undefined {
  if (!values) return /return_number|number_of_returns/.test(name) ? new Uint8Array(count).fill(1) : undefined;
  if (!BRIGHTNESSES.includes(name)) return undefined;
  let brightest = 0;
  for (let point = 0; point < count; point++) if (values[point] > brightest) brightest = Number(values[point]);
  const factor = brightest <= 1 ? 0xffff : 1;
  return new Uint16Array(count).map((_, point) =>
    Math.min(Math.max(Math.round(factor * Number(values[point])), 0), 0xffff),
  );
}
