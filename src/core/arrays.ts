export type NumberArray = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** Any typed array, seen as far as moving its elements about needs. */
interface Elements extends ArrayBufferView {
  readonly length: number;
  readonly BYTES_PER_ELEMENT: number;
}

/** A zeroed typed array of the same type as `like`. */
function allocateLike<Values extends Elements>(like: Values, length: number): Values {
  return new (like.constructor as new (length: number) => Values)(length);
}

/** The same, in memory that all threads see where the page allows it. Parallel steps then read it without a copy. */
export function allocateShared<Values extends Elements>(like: Values, length: number): Values {
  if (typeof SharedArrayBuffer === "undefined") return allocateLike(like, length);
  return new (like.constructor as new (buffer: SharedArrayBuffer) => Values)(
    new SharedArrayBuffer(length * like.BYTES_PER_ELEMENT),
  );
}

/** The bytes of an array as 32-bit words where its rows allow, so that one compiled loop serves most types. */
function asWords(values: Elements, rowBytes: number): Uint8Array | Int32Array {
  const { buffer, byteOffset, byteLength } = values;
  return rowBytes % 4 === 0 && byteOffset % 4 === 0
    ? new Int32Array(buffer, byteOffset, byteLength / 4)
    : bytesOf(values);
}

/** Joins one or more arrays end to end. */
export function concatenate<Values extends NumberArray>(parts: readonly Values[], allocate = allocateLike): Values {
  const joined = allocate(
    parts[0],
    parts.reduce((length, part) => length + part.length, 0),
  );
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

/** Row `i` of the result is row `rows[i]` of `values`, a row being `width` elements. */
export function gatherRows<Values extends Elements>(values: Values, width: number, rows: ArrayLike<number>): Values {
  const gathered = allocateLike(values, rows.length * width);
  const rowBytes = width * values.BYTES_PER_ELEMENT;
  const source = asWords(values, rowBytes);
  const target = new (source.constructor as typeof Int32Array)(gathered.buffer as ArrayBuffer);
  copyRows(source, rowBytes / source.BYTES_PER_ELEMENT, rows, target);
  return gathered;
}

function copyRows(
  source: Uint8Array | Int32Array,
  width: number,
  rows: ArrayLike<number>,
  target: Uint8Array | Int32Array,
): void {
  for (let row = 0, to = 0; row < rows.length; row++) {
    for (let from = rows[row] * width, stop = from + width; from < stop; from++) target[to++] = source[from];
  }
}

/** Undoes a gathering: row `i` of the parts, taken end to end, becomes row `rows[i]` of the result. */
export function scatterRows(parts: readonly Float32Array[], width: number, rows: Uint32Array): Float32Array {
  const scattered = new Float32Array(rows.length * width);
  let firstRow = 0;
  for (const part of parts) {
    placeRows(part, width, rows.subarray(firstRow, firstRow + part.length / width), scattered);
    firstRow += part.length / width;
  }
  return scattered;
}

function placeRows(source: Float32Array, width: number, rows: Uint32Array, target: Float32Array): void {
  for (let row = 0, from = 0; row < rows.length; row++) {
    for (let to = rows[row] * width, stop = to + width; to < stop; to++) target[to] = source[from++];
  }
}

/** The permutation that undoes `order`. */
export function invertOrder(order: Uint32Array): Uint32Array {
  const inverse = new Uint32Array(order.length);
  for (let index = 0; index < order.length; index++) inverse[order[index]] = index;
  return inverse;
}

/** At most `limit` indices, evenly spread over 0 to `count`. */
export function spreadIndices(count: number, limit: number): Uint32Array {
  const size = Math.min(count, limit);
  return new Uint32Array(size).map((_, index) => Math.floor(((index + 0.5) * count) / size));
}

/** The value that `fraction` of the values lie below. NaN when there are none. */
export function quantile(values: ArrayLike<number>, fraction: number): number {
  return new Float64Array(values).sort()[Math.floor(fraction * (values.length - 1))] ?? Number.NaN;
}

/** Indices grouped by key: group `k` is `members[starts[k]]` up to `members[starts[k + 1]]`, in ascending order. */
export interface Groups {
  readonly starts: Uint32Array;
  readonly members: Uint32Array;
}

/** Groups indices by their keys, which lie below `keyCount`. Negative keys are left out. */
export function groupByKey(keys: ArrayLike<number>, keyCount: number): Groups {
  const starts = new Uint32Array(keyCount + 1);
  for (let index = 0; index < keys.length; index++) if (keys[index] >= 0) starts[keys[index] + 1]++;
  for (let key = 0; key < keyCount; key++) starts[key + 1] += starts[key];
  const members = new Uint32Array(starts[keyCount]);
  const next = starts.slice(0, keyCount);
  for (let index = 0; index < keys.length; index++) if (keys[index] >= 0) members[next[keys[index]]++] = index;
  return { starts, members };
}

export function membersOf({ starts, members }: Groups, key: number): Uint32Array {
  return members.subarray(starts[key], starts[key + 1]);
}

/** The bytes of a typed array. Like the files, every platform that runs JavaScript today is little-endian. */
export function bytesOf(values: ArrayBufferView): Uint8Array {
  return new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
}
