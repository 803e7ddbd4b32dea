import { dot, squaredLength } from "./vectors";

function sizesAgree(first: v128, second: v128, tolerance: v128): v128 {
  return f32x4.lt(f32x4.abs(f32x4.sub(f32x4.abs(first), f32x4.abs(second))), tolerance);
}

export function linkCompatible(
  columns: usize,
  columnBytes: usize,
  count: i32,
  lengthTolerance: f32,
  cosineTolerance: f32,
  rows: usize,
  rowBytes: usize,
): void {
  const lengthLimit = f32x4.splat(lengthTolerance);
  const cosineLimit = f32x4.splat(cosineTolerance);
  const shortest = f32x4.splat(2 * lengthTolerance);
  for (let match = 0; match < count; match++) {
    const own = columns + 4 * match;
    for (let first = match & ~3; first < count; first += 4) {
      const other = columns + 4 * first;
      const sourceX = offsetIn(0, own, other, columnBytes);
      const sourceY = offsetIn(1, own, other, columnBytes);
      const sourceZ = offsetIn(2, own, other, columnBytes);
      const targetX = offsetIn(3, own, other, columnBytes);
      const targetY = offsetIn(4, own, other, columnBytes);
      const targetZ = offsetIn(5, own, other, columnBytes);
      const length = f32x4.sqrt(squaredLength(sourceX, sourceY, sourceZ));
      let agrees = v128.and(
        sizesAgree(length, f32x4.sqrt(squaredLength(targetX, targetY, targetZ)), lengthLimit),
        v128.and(f32x4.gt(length, shortest), f32x4.lt(f32x4.abs(offsetIn(12, own, other, columnBytes)), lengthLimit)),
      );
      if (!v128.any_true(agrees)) continue;

      const ownSourceX = v128.load32_splat(own + 6 * columnBytes);
      const ownSourceY = v128.load32_splat(own + 7 * columnBytes);
      const ownSourceZ = v128.load32_splat(own + 8 * columnBytes);
      const ownTargetX = v128.load32_splat(own + 9 * columnBytes);
      const ownTargetY = v128.load32_splat(own + 10 * columnBytes);
      const ownTargetZ = v128.load32_splat(own + 11 * columnBytes);
      const otherSourceX = v128.load(other + 6 * columnBytes);
      const otherSourceY = v128.load(other + 7 * columnBytes);
      const otherSourceZ = v128.load(other + 8 * columnBytes);
      const otherTargetX = v128.load(other + 9 * columnBytes);
      const otherTargetY = v128.load(other + 10 * columnBytes);
      const otherTargetZ = v128.load(other + 11 * columnBytes);
      const heightLimit = f32x4.add(f32x4.mul(cosineLimit, length), f32x4.mul(lengthLimit, f32x4.splat(0.5)));
      const ownHeightsAgree = sizesAgree(
        dot(ownSourceX, ownSourceY, ownSourceZ, sourceX, sourceY, sourceZ),
        dot(ownTargetX, ownTargetY, ownTargetZ, targetX, targetY, targetZ),
        heightLimit,
      );
      const otherHeightsAgree = sizesAgree(
        dot(otherSourceX, otherSourceY, otherSourceZ, sourceX, sourceY, sourceZ),
        dot(otherTargetX, otherTargetY, otherTargetZ, targetX, targetY, targetZ),
        heightLimit,
      );
      const anglesAgree = sizesAgree(
        dot(ownSourceX, ownSourceY, ownSourceZ, otherSourceX, otherSourceY, otherSourceZ),
        dot(ownTargetX, ownTargetY, ownTargetZ, otherTargetX, otherTargetY, otherTargetZ),
        cosineLimit,
      );
      agrees = v128.and(v128.and(agrees, anglesAgree), v128.and(ownHeightsAgree, otherHeightsAgree));
      for (let mask = i32x4.bitmask(agrees); mask !== 0; mask &= mask - 1) {
        const partner = first + ctz(mask);
        setBit(rows + <usize>match * rowBytes, partner);
        setBit(rows + <usize>partner * rowBytes, match);
      }
    }
  }
}

function offsetIn(column: usize, own: usize, other: usize, columnBytes: usize): v128 {
  return f32x4.sub(v128.load(other + column * columnBytes), v128.load32_splat(own + column * columnBytes));
}

function setBit(row: usize, bit: i32): void {
  store<u8>(row + (bit >> 3), <i32>load<u8>(row + (bit >> 3)) | (1 << (bit & 7)));
}

export function narrowToBestPartner(rows: usize, rowBytes: usize, partners: usize): i32 {
  let best = -1;
  let mostShared = -1;
  for (let word: usize = 0; word < rowBytes; word += 4) {
    for (let mask = load<i32>(partners + word); mask !== 0; mask &= mask - 1) {
      const match = 8 * <i32>word + ctz(mask);
      const row = rows + <usize>match * rowBytes;
      let sums = i16x8.splat(0);
      for (let offset: usize = 0; offset < rowBytes; offset += 16) {
        const both = v128.and(v128.load(row + offset), v128.load(partners + offset));
        sums = i16x8.add(sums, i16x8.extadd_pairwise_i8x16_u(i8x16.popcnt(both)));
      }
      const quarters = i32x4.extadd_pairwise_i16x8_u(sums);
      const halves = i32x4.add(quarters, i32x4.shuffle(quarters, quarters, 2, 3, 0, 1));
      const shared = i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1);
      if (shared > mostShared) {
        mostShared = shared;
        best = match;
      }
    }
  }
  for (let offset: usize = 0; best >= 0 && offset < rowBytes; offset += 16) {
    v128.store(
      partners + offset,
      v128.and(v128.load(partners + offset), v128.load(rows + <usize>best * rowBytes + offset)),
    );
  }
  return best;
}
