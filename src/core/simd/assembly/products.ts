function addProducts(sum: v128, part: v128, row: usize): v128 {
  return f32x4.add(sum, f32x4.mul(part, v128.load(row)));
}

export function dotWithRows(query: usize, rows: usize, rowCount: i32, rowBytes: i32, products: usize): void {
  for (let row = 0; row < rowCount; row += 4) {
    const first = rows + row * rowBytes;
    let sum0 = f32x4.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    for (let offset = 0; offset < rowBytes; offset += 16) {
      const part = v128.load(query + offset);
      sum0 = addProducts(sum0, part, first + offset);
      sum1 = addProducts(sum1, part, first + rowBytes + offset);
      sum2 = addProducts(sum2, part, first + 2 * rowBytes + offset);
      sum3 = addProducts(sum3, part, first + 3 * rowBytes + offset);
    }
    const low = f32x4.add(f32x4.shuffle(sum0, sum1, 0, 4, 1, 5), f32x4.shuffle(sum0, sum1, 2, 6, 3, 7));
    const high = f32x4.add(f32x4.shuffle(sum2, sum3, 0, 4, 1, 5), f32x4.shuffle(sum2, sum3, 2, 6, 3, 7));
    v128.store(
      products + 4 * row,
      f32x4.add(f32x4.shuffle(low, high, 0, 1, 4, 5), f32x4.shuffle(low, high, 2, 3, 6, 7)),
    );
  }
}
