/** One value of consecutive rows: that of row i begins at byte `offset + i * stride`. Rows need not be aligned. */
export interface Strided {
  readonly view: DataView;
  readonly offset: number;
  readonly stride: number;
}

/** Copies a value of `size` bytes from each row to little-endian order, as integers so that NaN payloads survive. */
export function copyValues(from: Strided, to: Strided, rows: number, size: number, isBigEndian = false): void {
  if (size < 8) {
    (size === 4 ? copyWords : copySmall)(from, to, rows, isBigEndian, size);
    return;
  }
  for (const half of [0, 4]) {
    const source = { ...from, offset: from.offset + (isBigEndian ? 4 - half : half) };
    copyWords(source, { ...to, offset: to.offset + half }, rows, isBigEndian);
  }
}

function copyWords(from: Strided, to: Strided, rows: number, isBigEndian: boolean): void {
  const { view: source, stride: sourceStride } = from;
  const { view: target, stride: targetStride } = to;
  for (let row = 0, read = from.offset, write = to.offset; row < rows; row++) {
    target.setInt32(write, source.getInt32(read, !isBigEndian), true);
    read += sourceStride;
    write += targetStride;
  }
}

function copySmall(from: Strided, to: Strided, rows: number, isBigEndian: boolean, size: number): void {
  const { view: source, stride: sourceStride } = from;
  const { view: target, stride: targetStride } = to;
  for (let row = 0, read = from.offset, write = to.offset; row < rows; row++) {
    if (size === 1) target.setInt8(write, source.getInt8(read));
    else target.setInt16(write, source.getInt16(read, !isBigEndian), true);
    read += sourceStride;
    write += targetStride;
  }
}
