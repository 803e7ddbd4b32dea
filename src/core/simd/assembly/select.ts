import { squaredLength, xOfFour, yOfFour, zOfFour } from "./vectors";

/** For each 4-bit mask, the byte shuffle that moves the chosen lanes to the front. */
const PACKING = memory.data(256, 16);
for (let mask = 0; mask < 16; mask++) {
  let packed = 0;
  for (let lane = 0; lane < 4; lane++) {
    if (mask & (1 << lane)) store<u32>(PACKING + 16 * mask + 4 * packed++, 0x03020100 + 0x04040404 * lane);
  }
}

function gap(values: v128, least: v128, greatest: v128): v128 {
  return f32x4.sub(values, f32x4.pmin(greatest, f32x4.pmax(least, values)));
}

export function gatherNearBox(
  points: usize,
  runs: usize,
  runCount: i32,
  box: usize,
  squaredRadius: f32,
  candidates: usize,
  columnBytes: usize,
): i32 {
  const minX = v128.load32_splat(box);
  const minY = v128.load32_splat(box, 4);
  const minZ = v128.load32_splat(box, 8);
  const maxX = v128.load32_splat(box, 12);
  const maxY = v128.load32_splat(box, 16);
  const maxZ = v128.load32_splat(box, 20);
  const limit = f32x4.splat(squaredRadius);
  let write = candidates;
  for (let run = runs; run < runs + 8 * runCount; run += 8) {
    const end = load<i32>(run, 4);
    for (let index = load<i32>(run); index < end; index += 4) {
      const first = v128.load(points + 12 * index);
      const middle = v128.load(points + 12 * index, 16);
      const last = v128.load(points + 12 * index, 32);
      const x = xOfFour(first, middle, last);
      const y = yOfFour(first, middle, last);
      const z = zOfFour(first, middle, last);
      const indices = i32x4.add(i32x4.splat(index), i32x4(0, 1, 2, 3));
      const isNear = f32x4.lt(squaredLength(gap(x, minX, maxX), gap(y, minY, maxY), gap(z, minZ, maxZ)), limit);
      const mask = i32x4.bitmask(v128.and(isNear, i32x4.lt_s(indices, i32x4.splat(end))));
      const packing = v128.load(PACKING + (mask << 4));
      v128.store(write, i8x16.swizzle(x, packing));
      v128.store(write + columnBytes, i8x16.swizzle(y, packing));
      v128.store(write + 2 * columnBytes, i8x16.swizzle(z, packing));
      v128.store(write + 3 * columnBytes, i8x16.swizzle(indices, packing));
      write += popcnt(mask) << 2;
    }
  }
  v128.store(write, f32x4.splat(Infinity));
  return <i32>((write - candidates) >> 2);
}

export function selectWithin(
  candidates: usize,
  columnBytes: usize,
  count: i32,
  center: usize,
  squaredRadius: f32,
  indices: usize,
  squaredDistances: usize,
): i32 {
  const centerX = v128.load32_splat(center);
  const centerY = v128.load32_splat(center, 4);
  const centerZ = v128.load32_splat(center, 8);
  const limit = f32x4.splat(squaredRadius);
  let written: usize = 0;
  for (let at = candidates, end = candidates + 4 * count; at < end; at += 16) {
    const squared = squaredLength(
      f32x4.sub(v128.load(at), centerX),
      f32x4.sub(v128.load(at + columnBytes), centerY),
      f32x4.sub(v128.load(at + 2 * columnBytes), centerZ),
    );
    const mask = i32x4.bitmask(f32x4.lt(squared, limit));
    const packing = v128.load(PACKING + (mask << 4));
    v128.store(indices + written, i8x16.swizzle(v128.load(at + 3 * columnBytes), packing));
    v128.store(squaredDistances + written, i8x16.swizzle(squared, packing));
    written += popcnt(mask) << 2;
  }
  return <i32>(written >> 2);
}

export function chooseLinks(
  indices: usize,
  squaredDistances: usize,
  count: i32,
  slots: usize,
  self: i32,
  links: usize,
): void {
  const zero = i32x4.splat(0);
  // The bits of floats above zero sort as integers do. Less one, and unsigned, a zero sorts last.
  let nearestKeys = i32x4.splat(-1);
  let nearest = i32x4.splat(self);
  let farthestKey = 0;
  let farthest = self;
  for (let offset = 0; offset < 4 * count; offset += 4) {
    const bits = load<i32>(squaredDistances + offset);
    const index = load<i32>(indices + offset);
    farthest = select(index, farthest, bits > farthestKey);
    farthestKey = max(bits, farthestKey);
    // Sorted insertion without branches: a lane keeps its entry, or takes the new one, or takes the one before it.
    const key = i32x4.splat(bits - 1);
    const keysBefore = i32x4.shuffle(zero, nearestKeys, 3, 4, 5, 6);
    const incomingKeys = i32x4.max_u(keysBefore, key);
    const incoming = v128.bitselect(
      i32x4.splat(index),
      i32x4.shuffle(zero, nearest, 3, 4, 5, 6),
      i32x4.eq(incomingKeys, key),
    );
    const newKeys = i32x4.min_u(nearestKeys, incomingKeys);
    nearest = v128.bitselect(nearest, incoming, i32x4.le_u(nearestKeys, key));
    nearestKeys = newKeys;
  }
  v128.store(links, nearest);
  store<i32>(links, farthest, 16);
  for (let link = links; link < links + 20; link += 4) store<u32>(link, load<u32>(slots + 4 * load<u32>(link)));
}
