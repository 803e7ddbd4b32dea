function loadXY(point: usize): v128 {
  return f64x2.promote_low_f32x4(v128.load64_zero(point));
}

function loadZZ(point: usize): v128 {
  return f64x2.promote_low_f32x4(v128.load32_splat(point, 8));
}

export function sumMoments(points: usize, self: i32, neighbours: usize, count: i32, moments: usize): void {
  const ownXY = loadXY(points + 12 * self);
  const ownZZ = loadZZ(points + 12 * self);
  let sumOfXY = f64x2.splat(0);
  let sumOfZZ = sumOfXY;
  let squares = sumOfXY;
  let timesZ = sumOfXY;
  let others = sumOfXY;
  for (let at = neighbours, end = neighbours + 4 * count; at < end; at += 4) {
    const point = points + 12 * load<u32>(at);
    const xy = f64x2.sub(loadXY(point), ownXY);
    const zz = f64x2.sub(loadZZ(point), ownZZ);
    sumOfXY = f64x2.add(sumOfXY, xy);
    sumOfZZ = f64x2.add(sumOfZZ, zz);
    squares = f64x2.add(squares, f64x2.mul(xy, xy));
    timesZ = f64x2.add(timesZ, f64x2.mul(xy, zz));
    others = f64x2.add(others, f64x2.mul(f64x2.shuffle(xy, zz, 0, 2), f64x2.shuffle(xy, zz, 1, 3)));
  }
  v128.store(moments, sumOfXY);
  v128.store(moments, sumOfZZ, 16);
  v128.store(moments, f64x2.shuffle(squares, others, 0, 2), 24);
  v128.store(moments, f64x2.shuffle(timesZ, squares, 0, 3), 40);
  v128.store(moments, f64x2.shuffle(timesZ, others, 1, 3), 56);
}
