function addSquaredDifferences(sum: v128, query: v128, row: usize): v128 {
  const difference = i16x8.sub(query, v128.load8x8_u(row));
  return i32x4.add(sum, i32x4.dot_i16x8_s(difference, difference));
}

/** Inserts into a list sorted by distance, unless the list's last entry is as near. */
function insert(index: i32, squared: i32, indices: usize, squaredDistances: usize, keep: i32): void {
  let place = 4 * (keep - 1);
  if (squared >= load<i32>(squaredDistances + place)) return;
  for (; place > 0 && load<i32>(squaredDistances + place - 4) > squared; place -= 4) {
    store<i32>(squaredDistances + place, load<i32>(squaredDistances + place - 4));
    store<i32>(indices + place, load<i32>(indices + place - 4));
  }
  store<i32>(squaredDistances + place, squared);
  store<i32>(indices + place, index);
}

export function keepNearestRows(
  query: usize,
  rows: usize,
  rowCount: i32,
  rowBytes: i32,
  firstIndex: i32,
  indices: usize,
  squaredDistances: usize,
  keep: i32,
): void {
  for (let row = 0; row < rowCount; row += 4) {
    const row0 = rows + row * rowBytes;
    const row1 = row0 + rowBytes;
    const row2 = row1 + rowBytes;
    const row3 = row2 + rowBytes;
    let sum0 = i32x4.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    for (let offset = 0; offset < rowBytes; offset += 8) {
      const part = v128.load8x8_u(query + offset);
      sum0 = addSquaredDifferences(sum0, part, row0 + offset);
      sum1 = addSquaredDifferences(sum1, part, row1 + offset);
      sum2 = addSquaredDifferences(sum2, part, row2 + offset);
      sum3 = addSquaredDifferences(sum3, part, row3 + offset);
    }
    const halves01 = i32x4.add(i32x4.shuffle(sum0, sum1, 0, 4, 1, 5), i32x4.shuffle(sum0, sum1, 2, 6, 3, 7));
    const halves23 = i32x4.add(i32x4.shuffle(sum2, sum3, 0, 4, 1, 5), i32x4.shuffle(sum2, sum3, 2, 6, 3, 7));
    const squared = i32x4.add(
      i32x4.shuffle(halves01, halves23, 0, 1, 4, 5),
      i32x4.shuffle(halves01, halves23, 2, 3, 6, 7),
    );
    if (!v128.any_true(i32x4.lt_s(squared, v128.load32_splat(squaredDistances + 4 * (keep - 1))))) continue;
    insert(firstIndex + row, i32x4.extract_lane(squared, 0), indices, squaredDistances, keep);
    if (row + 1 < rowCount)
      insert(firstIndex + row + 1, i32x4.extract_lane(squared, 1), indices, squaredDistances, keep);
    if (row + 2 < rowCount)
      insert(firstIndex + row + 2, i32x4.extract_lane(squared, 2), indices, squaredDistances, keep);
    if (row + 3 < rowCount)
      insert(firstIndex + row + 3, i32x4.extract_lane(squared, 3), indices, squaredDistances, keep);
  }
}
