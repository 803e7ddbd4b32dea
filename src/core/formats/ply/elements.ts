import { InputError } from "../../errors.ts";
import { counted } from "../../text.ts";
import type { ByteWindow } from "../byte-window.ts";
import { Cells } from "../cells.ts";
import { isPackedColour } from "../declared-fields.ts";
import { quote, truncated, viewOf } from "../reading.ts";
import { ValueList } from "../value-list.ts";
import type { Element, Property } from "./header.ts";

/** What a property holds in all rows of its element. A list also has each row's length. */
export interface Collected {
  readonly property: Property;
  readonly values: ValueList;
  readonly lengths: ValueList;
}

type Getter = (view: DataView, at: number, isLittleEndian: boolean) => number;

const GETTERS: Readonly<Record<string, Getter>> = {
  I1: (view, at) => view.getInt8(at),
  U1: (view, at) => view.getUint8(at),
  I2: (view, at, isLittleEndian) => view.getInt16(at, isLittleEndian),
  U2: (view, at, isLittleEndian) => view.getUint16(at, isLittleEndian),
  I4: (view, at, isLittleEndian) => view.getInt32(at, isLittleEndian),
  U4: (view, at, isLittleEndian) => view.getUint32(at, isLittleEndian),
  I8: (view, at, isLittleEndian) => Number(view.getBigInt64(at, isLittleEndian)),
  U8: (view, at, isLittleEndian) => Number(view.getBigUint64(at, isLittleEndian)),
  F4: (view, at, isLittleEndian) => view.getFloat32(at, isLittleEndian),
  F8: (view, at, isLittleEndian) => view.getFloat64(at, isLittleEndian),
};

/** Reads an element whose rows may differ in length, and collects the properties that are wanted. */
export async function readElement(
  window: ByteWindow,
  element: Element,
  isAscii: boolean,
  isWanted: (property: Property) => boolean,
): Promise<Collected[]> {
  const collected = element.properties.map((property) =>
    isWanted(property) ? { property, values: new ValueList(), lengths: new ValueList() } : undefined,
  );
  if (element.count > 0 && element.properties.length > 0) {
    const rows = await (isAscii ? readLines : readRows)(window, element, collected);
    if (rows < element.count) throw truncated(describeRows(element), `holds ${rows.toLocaleString("en-US")}`);
  }
  return collected.filter((entry) => entry !== undefined);
}

export function describeRows({ name, count }: Element): string {
  if (name === "vertex") return counted(count, "point");
  return name === "face" ? counted(count, "face") : `${counted(count, "row")} of ${quote(name)}`;
}

async function readLines(
  window: ByteWindow,
  { name, count, properties }: Element,
  collected: (Collected | undefined)[],
): Promise<number> {
  const cells = new Cells();
  let rows = 0;
  await cells.read(window, () => {
    let cell = 0;
    for (let index = 0; index < properties.length; index++) {
      let length = 1;
      if (properties[index].lengthType) {
        // Some files declare the faces' list among the vertices' properties, and then leave it out.
        length = name === "vertex" && cell === cells.count ? 0 : cells.wholeNumber(cell++);
        collected[index]?.lengths.push(length);
      }
      for (const end = cell + length; cell < end; cell++) {
        const value = cells.number(cell);
        collected[index]?.values.push(value);
      }
    }
    // A face may have a colour that the header does not mention.
    if (cell < cells.count && name !== "face") throw cells.fault(`${quote(cells.lineText())} has too many values.`);
    return ++rows === count;
  });
  return rows;
}

async function readRows(window: ByteWindow, element: Element, collected: (Collected | undefined)[]): Promise<number> {
  const parser = new RowParser(element, collected);
  do window.consume(parser.parse(viewOf(window.bytes)));
  while (parser.rows < element.count && (await window.extend()));
  return parser.rows;
}

interface Layout {
  readonly getValue: Getter;
  readonly valueBytes: number;
  /** Of a list only. */
  readonly getLength: Getter | undefined;
  readonly lengthBytes: number;
  readonly collected: Collected | undefined;
}

class RowParser {
  rows = 0;
  private readonly element: Element;
  private readonly layouts: readonly Layout[];
  private readonly isLittleEndian: boolean;
  /** Of each property in the row at hand. */
  private readonly lengths: Float64Array;

  constructor(element: Element, collected: (Collected | undefined)[]) {
    this.element = element;
    this.isLittleEndian = !element.properties[0].isBigEndian;
    this.lengths = new Float64Array(collected.length).fill(1);
    this.layouts = element.properties.map((property, index) => ({
      getValue: GETTERS[isPackedColour(property) ? "U4" : property.type],
      valueBytes: property.bytesPerPoint,
      getLength: property.lengthType ? GETTERS[property.lengthType] : undefined,
      lengthBytes: Number(property.lengthType?.slice(1) ?? 0),
      collected: collected[index],
    }));
  }

  /** Takes the whole rows that the view begins with. Returns how many bytes they are. */
  parse(view: DataView): number {
    const { layouts, lengths, isLittleEndian } = this;
    const size = view.byteLength;
    let at = 0;
    for (; this.rows < this.element.count && this.measureRow(view, at, size); this.rows++) {
      for (let index = 0; index < layouts.length; index++) {
        const { getValue, valueBytes, lengthBytes, collected } = layouts[index];
        at += lengthBytes;
        const end = at + lengths[index] * valueBytes;
        if (collected) {
          if (lengthBytes > 0) collected.lengths.push(lengths[index]);
          for (; at < end; at += valueBytes) collected.values.push(getValue(view, at, isLittleEndian));
        }
        at = end;
      }
    }
    return at;
  }

  /** Finds the lengths of a row's lists. False if the row runs past the view. */
  private measureRow(view: DataView, start: number, size: number): boolean {
    const { layouts, lengths } = this;
    let at = start;
    for (let index = 0; index < layouts.length; index++) {
      const { getLength, lengthBytes, valueBytes } = layouts[index];
      if (at + lengthBytes > size) return false;
      if (getLength) {
        const length = getLength(view, at, this.isLittleEndian);
        if (!Number.isInteger(length) || length < 0) {
          throw new InputError(`Row ${this.rows + 1} of ${quote(this.element.name)} has a list of length ${length}.`);
        }
        lengths[index] = length;
      }
      at += lengthBytes + lengths[index] * valueBytes;
    }
    return at <= size;
  }
}
