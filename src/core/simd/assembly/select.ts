/** For each 4-bit mask, the byte shuffle that moves the chosen lanes to the front. */
const PACKING = memory.data(256, 16);
for (let mask = 0; mask < 16; mask++) {
  let packed = 0;
  for (let lane = 0; lane < 4; lane++) {
    if (mask & (1 << lane)) store<u32>(PACKING + 16 * mask + 4 * packed++, 0x03020100 + 0x04040404 * lane);
  }
}

export function selectWithin(
  candidates: usize,
  blockCount: i32,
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
  for (let block = candidates, end = candidates + 64 * blockCount; block < end; block += 64) {
    const dx = f32x4.sub(v128.load(block), centerX);
    const dy = f32x4.sub(v128.load(block, 16), centerY);
    const dz = f32x4.sub(v128.load(block, 32), centerZ);
    const squared = f32x4.add(f32x4.add(f32x4.mul(dx, dx), f32x4.mul(dy, dy)), f32x4.mul(dz, dz));
    const mask = i32x4.bitmask(f32x4.lt(squared, limit));
    const packing = v128.load(PACKING + (mask << 4));
    v128.store(indices + written, i8x16.swizzle(v128.load(block, 48), packing));
    v128.store(squaredDistances + written, i8x16.swizzle(squared, packing));
    written += popcnt(mask) << 2;
  }
  return <i32>(written >> 2);
}
