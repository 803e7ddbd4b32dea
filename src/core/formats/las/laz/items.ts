import { viewOf } from "../../reading.ts";
import type { Part } from "../attributes.ts";
import { type ArithmeticDecoder, IntegerModel, SymbolModel } from "./arithmetic.ts";

/** Turns an item's bytes of the point before into those of the next point. It keeps what it has learnt. */
export type ItemReader = (decoder: ArithmeticDecoder, item: Uint8Array) => void;

/** A stretch of a point's bytes that is coded by itself. */
export interface Item {
  readonly bytes: number;
  createReader(): ItemReader;
}

const symbolModels = (count: number, symbols = 256): SymbolModel[] =>
  Array.from({ length: count }, () => new SymbolModel(symbols));

const clampByte = (value: number): number => Math.min(Math.max(value, 0), 255);

/** Bit `i` of the first symbol says that byte `i` changes. Green is predicted from red's change, and blue from both. */
function createColourReader(): ItemReader {
  const changedBytes = new SymbolModel(128);
  const differences = symbolModels(6);
  const IS_NOT_GREY = 64;
  return (decoder, rgb) => {
    const changed = decoder.readSymbol(changedBytes);
    const [lowRed, highRed] = [rgb[0], rgb[1]];
    if (changed & 1) rgb[0] += decoder.readSymbol(differences[0]);
    if (changed & 2) rgb[1] += decoder.readSymbol(differences[1]);
    for (let red = 0; red < 2; red++) {
      const green = red + 2;
      const blue = red + 4;
      if (!(changed & IS_NOT_GREY)) {
        rgb[green] = rgb[blue] = rgb[red];
        continue;
      }
      const redChange = rgb[red] - (red === 0 ? lowRed : highRed);
      const greenBefore = rgb[green];
      if (changed & (1 << green))
        rgb[green] = decoder.readSymbol(differences[green]) + clampByte(greenBefore + redChange);
      if (changed & (1 << blue)) {
        const meanChange = Math.trunc((redChange + rgb[green] - greenBefore) / 2);
        rgb[blue] = decoder.readSymbol(differences[blue]) + clampByte(rgb[blue] + meanChange);
      }
    }
  };
}

function createInfraredReader(): ItemReader {
  const changedBytes = new SymbolModel(4);
  const differences = symbolModels(2);
  return (decoder, word) => {
    const changed = decoder.readSymbol(changedBytes);
    for (let byte = 0; byte < 2; byte++) if (changed & (1 << byte)) word[byte] += decoder.readSymbol(differences[byte]);
  };
}

/** An index, a 64-bit offset, and five 32-bit words: the size, the return's location, and x, y and z. */
function createWaveReader(): ItemReader {
  const index = new SymbolModel(256);
  const offsetRules = symbolModels(4, 4);
  const [steps, sizes, locations, directions] = [1, 1, 1, 3].map((contexts) => new IntegerModel(contexts));
  const [OFFSET, SIZE] = [1, 9];
  let rule = 0;
  let step = 0;
  return (decoder, packet) => {
    const view = viewOf(packet);
    packet[0] = decoder.readSymbol(index);
    // The offset stays, follows the packet before, takes a step, or is given in full.
    rule = decoder.readSymbol(offsetRules[rule]);
    if (rule === 2) step = steps.read(decoder, step);
    if (rule === 3) for (const at of [OFFSET, OFFSET + 4]) view.setUint32(at, decoder.readRaw(32), true);
    else if (rule > 0) {
      const advance = BigInt(rule === 1 ? view.getUint32(SIZE, true) : step);
      view.setBigUint64(OFFSET, view.getBigUint64(OFFSET, true) + advance, true);
    }
    for (let word = 0, at = SIZE; word < 5; word++, at += 4) {
      const model = word === 0 ? sizes : word === 1 ? locations : directions;
      view.setInt32(at, model.read(decoder, view.getInt32(at, true), Math.max(word - 2, 0)), true);
    }
  };
}

function createByteReader(): ItemReader {
  const difference = new SymbolModel(256);
  return (decoder, byte) => {
    byte[0] += decoder.readSymbol(difference);
  };
}

const ITEMS: Partial<Record<Part, Item>> = {
  colour: { bytes: 6, createReader: createColourReader },
  infrared: { bytes: 2, createReader: createInfraredReader },
  wave: { bytes: 29, createReader: createWaveReader },
};

/** The items of these parts of a point, and then one for each extra byte. */
export function listItems(parts: readonly Part[], extraBytes: number): Item[] {
  const extraByte = { bytes: 1, createReader: createByteReader };
  return [...parts.flatMap((part) => ITEMS[part] ?? []), ...new Array<Item>(extraBytes).fill(extraByte)];
}
