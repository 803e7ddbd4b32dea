export type PlainObject = Readonly<Record<string, unknown>>;

export function isPlainObject(value: unknown): value is PlainObject {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** Lists and plain objects are compared by their members, and everything else, typed arrays too, by identity. */
export function isSameData(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => isSameData(item, b[index]));
  }
  return isPlainObject(a) && isPlainObject(b) && Object.keys({ ...a, ...b }).every((key) => isSameData(a[key], b[key]));
}

const BYTES_PER_MEMBER = 16;

/** The memory that a value holds besides the objects and buffers in `counted`, to which it adds its own. */
export function bytesHeld(value: unknown, counted: Set<object>): number {
  if (typeof value !== "object" || value === null || counted.has(value)) return 0;
  counted.add(value);
  if (ArrayBuffer.isView(value)) {
    if (counted.has(value.buffer)) return 0;
    counted.add(value.buffer);
    return value.buffer.byteLength;
  }
  let bytes = 0;
  for (const member of Object.values(value)) bytes += BYTES_PER_MEMBER + bytesHeld(member, counted);
  return bytes;
}

/** A stored value, with the members that it lacks taken from `initial` at every depth. */
export function withDefaults<Value>(initial: Value, stored: unknown): Value {
  if (stored === undefined) return initial;
  if (!isPlainObject(initial) || !isPlainObject(stored)) return stored as Value;
  const filled = Object.entries(initial).map(([key, member]) => [key, withDefaults(member, stored[key])]);
  return { ...stored, ...Object.fromEntries(filled) };
}
