/**
 * laz-perf's chunk decoder, driven through its WebAssembly alone. Its own loaders each run in one environment only, and
 * the one for Node takes over the process's uncaught errors.
 */
import dataUrl from "laz-perf/lib/laz-perf.wasm?url&inline";
import { bytesOfDataUrl } from "../../data-url.ts";
import { readText } from "../records.ts";
import type { StreamState } from "./arithmetic.ts";

interface Exports {
  readonly memory: WebAssembly.Memory;
  readonly __indirect_function_table: WebAssembly.Table;
  emscripten_stack_init(): void;
  __wasm_call_ctors(): void;
  malloc(bytes: number): number;
  free(address: number): void;
}

type Call = (...values: number[]) => number;

const PAGE_BYTES = 1 << 16;

/**
 * Where laz-perf 0.0.7 keeps its place in a stream, in 32-bit words. It checks no bounds and does not say how much it
 * has read, which is the only sign of damage in a format without checksums.
 */
const WORD = { cursor: 2, value: 6, length: 7, firstLayer: 2094, nextLayer: 5, layerStream: 3, layerPosition: 3 };

let compiled: Promise<WebAssembly.Module> | undefined;

export async function startLazPerf(): Promise<LazPerf> {
  compiled ??= WebAssembly.compile(bytesOfDataUrl(dataUrl));
  return new LazPerf(await compiled);
}

/** Decodes one chunk at a time. After a `WebAssembly.RuntimeError` it is of no further use. */
export class LazPerf {
  private readonly exports: Exports;
  /** What the module registers of its classes, by name. The chunk decoder's come last, and so remain. */
  private readonly calls: Record<string, Call> = {};
  private words = new Uint32Array();
  private decoder = 0;
  private input = 0;
  private output = 0;

  constructor(module: WebAssembly.Module) {
    const imports = new Proxy(this.services(), { get: (known, name: string) => known[name] ?? (() => 0) });
    const { exports } = new WebAssembly.Instance(module, { env: imports, wasi_snapshot_preview1: imports });
    this.exports = exports as unknown as Exports;
    this.words = new Uint32Array(this.exports.memory.buffer);
    this.exports.emscripten_stack_init();
    this.exports.__wasm_call_ctors();
  }

  private services(): Record<string, (...values: number[]) => unknown> {
    const bytes = (): Uint8Array => new Uint8Array(this.words.buffer);
    const register = (name: string, index: number, ...bound: number[]): void => {
      this.calls[name] = this.exports.__indirect_function_table.get(index).bind(null, ...bound);
    };
    return {
      _embind_register_class: (...values) => register("delete", values[12]),
      _embind_register_class_constructor: (...values) => register("new", values[4], values[5]),
      _embind_register_class_function: (...values) => register(readText(bytes(), values[1], 32), values[5], values[6]),
      emscripten_memcpy_big: (to, from, length) => void bytes().copyWithin(to, from, from + length),
      emscripten_resize_heap: (wanted) => {
        this.exports.memory.grow(Math.ceil(((wanted >>> 0) - this.words.byteLength) / PAGE_BYTES) + 16);
        this.words = new Uint32Array(this.exports.memory.buffer);
        return 1;
      },
      __cxa_allocate_exception() {
        throw new WebAssembly.RuntimeError("laz-perf gave up.");
      },
    };
  }

  /** Starts on the chunk that these pieces make up, with room for `points` points at a time. */
  open(pointFormat: number, pointBytes: number, pieces: readonly Uint8Array[], points: number): void {
    const { malloc } = this.exports;
    this.output = malloc(points * pointBytes);
    this.input = malloc(pieces.reduce((sum, piece) => sum + piece.length, 0));
    if (!this.output || !this.input) throw new RangeError("A chunk does not fit in laz-perf's memory.");
    let at = this.input;
    for (const piece of pieces) {
      new Uint8Array(this.words.buffer).set(piece, at);
      at += piece.length;
    }
    this.decoder = this.calls.new();
    this.calls.open(this.decoder, pointFormat, pointBytes, this.input);
  }

  /** The next points, which the next call overwrites. */
  read(points: number, pointBytes: number): Uint8Array {
    const { decoder, output } = this;
    const { getPoint } = this.calls;
    for (let point = 0; point < points; point++) getPoint(decoder, output + point * pointBytes);
    return new Uint8Array(this.words.buffer, output, points * pointBytes);
  }

  close(): void {
    this.calls.delete(this.decoder);
    this.exports.free(this.input);
    this.exports.free(this.output);
  }

  /** Of the one stream of point formats 0 to 3, with `position` counted from the chunk's start. */
  get state(): StreamState {
    const { words } = this;
    const [source, coder] = this.locate();
    const position = words[source + WORD.cursor] - this.input;
    return { value: words[coder + WORD.value], length: words[coder + WORD.length], position };
  }

  set state({ value, length, position }) {
    const [source, coder] = this.locate();
    this.words[source + WORD.cursor] = this.input + position;
    this.words[coder + WORD.value] = value;
    this.words[coder + WORD.length] = length;
  }

  /** Of one of the nine layers of point format 6. */
  layerState(layer: number): StreamState {
    const { words } = this;
    const at = this.locate()[1] + WORD.firstLayer + layer * WORD.nextLayer;
    return {
      value: words[at],
      length: words[at + 1],
      position: words[this.follow(at + WORD.layerStream) + WORD.layerPosition],
    };
  }

  private locate(): [source: number, coder: number] {
    const source = this.follow(this.follow(this.decoder >>> 2));
    return [source, this.follow(this.follow(source) + 1)];
  }

  private follow(word: number): number {
    return this.words[word] >>> 2;
  }
}
