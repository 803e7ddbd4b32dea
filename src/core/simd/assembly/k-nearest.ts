function sumOfLanes(values: v128): f32 {
  const pairs = f32x4.add(values, f32x4.shuffle(values, values, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** Ranks each value by counting those below it, four at a time, which takes no branch that depends on the values. */
export function kthAboveZero(values: usize, count: i32, k: i32): f32 {
  const end = values + 4 * count;
  const zero = f32x4.splat(0);
  v128.store(end, zero);
  let above = 0;
  for (let at = values; at < end; at += 16) above += popcnt(i32x4.bitmask(f32x4.gt(v128.load(at), zero)));
  if (above < k) return 0;
  const rank = i32x4.splat(k + count - above);
  let kth = zero;
  for (let at = values; at < end; at += 32) {
    const first = v128.load(at);
    const second = at + 16 < end ? v128.load(at, 16) : zero;
    let belowFirst = i32x4.splat(0);
    let belowSecond = belowFirst;
    for (let other = values; other < end; other += 4) {
      const value = v128.load32_splat(other);
      belowFirst = i32x4.sub(belowFirst, f32x4.lt(value, first));
      belowSecond = i32x4.sub(belowSecond, f32x4.lt(value, second));
    }
    kth = f32x4.pmax(kth, v128.and(first, i32x4.lt_s(belowFirst, rank)));
    kth = f32x4.pmax(kth, v128.and(second, i32x4.lt_s(belowSecond, rank)));
  }
  kth = f32x4.pmax(kth, f32x4.shuffle(kth, kth, 2, 3, 0, 1));
  return max(f32x4.extract_lane(kth, 0), f32x4.extract_lane(kth, 1));
}

/** The k-th distance, less the mean of what the k nearest fall short of it. Ties with the k-th then do not matter. */
export function meanNearestDistance(squaredDistances: usize, count: i32, squaredLimit: f32, k: i32): f32 {
  const end = squaredDistances + 4 * count;
  const zero = f32x4.splat(0);
  const limit = sqrt(squaredLimit);
  v128.store(end, zero);
  let shortfall = zero;
  for (let at = squaredDistances; at < end; at += 16) {
    const squared = v128.load(at);
    const gap = f32x4.pmax(zero, f32x4.sub(f32x4.splat(limit), f32x4.sqrt(squared)));
    shortfall = f32x4.add(shortfall, v128.and(gap, f32x4.gt(squared, zero)));
  }
  return limit - sumOfLanes(shortfall) / <f32>k;
}
