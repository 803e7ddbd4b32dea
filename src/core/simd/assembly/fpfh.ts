import { dot } from "./vectors";

/** A histogram row: three blocks of 11 bins, padded to 36 floats. */
const ROW_BYTES = 144;
/** Pairs that must not count go to this padding bin. */
const UNUSED_BIN = 33;
/** Four rows of counts, used in turn, so that increments of one bin do not wait for each other. */
const COUNTS = memory.data(4 * ROW_BYTES, 16);

const MIDDLE_BINS = 4 * (5 + (16 << 8) + (27 << 16));
const COTANGENTS = memory.data<f32>([3.4056872, 0.8665049, 0.1437783, -0.4566847, -1.5560304]);

export function pairHistogram(
  points: usize,
  normals: usize,
  self: i32,
  neighbours: usize,
  count: i32,
  histogram: usize,
): void {
  v128.store(neighbours + 4 * count, i32x4.splat(self));
  binPairs(points, normals, self, neighbours, count);
  for (let at = neighbours, end = neighbours + 4 * count; at < end; at += 16) {
    countPair(at, COUNTS);
    countPair(at + 4, COUNTS + ROW_BYTES);
    countPair(at + 8, COUNTS + 2 * ROW_BYTES);
    countPair(at + 12, COUNTS + 3 * ROW_BYTES);
  }

  let uncounted = 0;
  for (let row = COUNTS; row < COUNTS + 4 * ROW_BYTES; row += ROW_BYTES) {
    uncounted += load<i32>(row, 4 * UNUSED_BIN);
    store<i32>(row, 0, 4 * UNUSED_BIN);
  }
  const pairs = ((count + 3) & ~3) - uncounted / 3;
  const percent = f32x4.splat(pairs > 0 ? <f32>100 / <f32>pairs : 0);
  for (let offset = 0; offset < ROW_BYTES; offset += 16) {
    const at = COUNTS + offset;
    const total = i32x4.add(
      i32x4.add(v128.load(at), v128.load(at, ROW_BYTES)),
      i32x4.add(v128.load(at, 2 * ROW_BYTES), v128.load(at, 3 * ROW_BYTES)),
    );
    v128.store(histogram + offset, f32x4.mul(f32x4.convert_i32x4_s(total), percent));
  }
  memory.fill(COUNTS, 0, 4 * ROW_BYTES);
}

function countPair(pair: usize, counts: usize): void {
  increment(counts + load<u8>(pair));
  increment(counts + load<u8>(pair, 1));
  increment(counts + load<u8>(pair, 2));
}

function increment(address: usize): void {
  store<i32>(address, load<i32>(address) + 1);
}

/**
 * Replaces each neighbour's index by three bytes: the offsets of its pair's bins in a row of counts.
 *
 * With e the unit vector between two points, u the normal that lies closer to e and n the other, the three features
 * are atan2(w·n, u·n), v·n and u·e, where v = e × u / |e × u| and w = u × v. The code works with the offset d in
 * place of e, since its length cancels in the first two.
 */
function binPairs(points: usize, normals: usize, self: i32, neighbours: usize, count: i32): void {
  const ownX = v128.load32_splat(points + 12 * self);
  const ownY = v128.load32_splat(points + 12 * self, 4);
  const ownZ = v128.load32_splat(points + 12 * self, 8);
  const ownNormalX = v128.load32_splat(normals + 12 * self);
  const ownNormalY = v128.load32_splat(normals + 12 * self, 4);
  const ownNormalZ = v128.load32_splat(normals + 12 * self, 8);
  const zero = f32x4.splat(0);

  for (let at = neighbours, end = neighbours + 4 * count; at < end; at += 16) {
    const offset0 = 12 * load<u32>(at);
    const offset1 = 12 * load<u32>(at, 4);
    const offset2 = 12 * load<u32>(at, 8);
    const offset3 = 12 * load<u32>(at, 12);

    let row0 = v128.load(points + offset0);
    let row1 = v128.load(points + offset1);
    let row2 = v128.load(points + offset2);
    let row3 = v128.load(points + offset3);
    let xy01 = f32x4.shuffle(row0, row1, 0, 4, 1, 5);
    let xy23 = f32x4.shuffle(row2, row3, 0, 4, 1, 5);
    const dx = f32x4.sub(f32x4.shuffle(xy01, xy23, 0, 1, 4, 5), ownX);
    const dy = f32x4.sub(f32x4.shuffle(xy01, xy23, 2, 3, 6, 7), ownY);
    const dz = f32x4.sub(
      f32x4.shuffle(f32x4.shuffle(row0, row1, 2, 6, 3, 7), f32x4.shuffle(row2, row3, 2, 6, 3, 7), 0, 1, 4, 5),
      ownZ,
    );

    row0 = v128.load(normals + offset0);
    row1 = v128.load(normals + offset1);
    row2 = v128.load(normals + offset2);
    row3 = v128.load(normals + offset3);
    xy01 = f32x4.shuffle(row0, row1, 0, 4, 1, 5);
    xy23 = f32x4.shuffle(row2, row3, 0, 4, 1, 5);
    const normalX = f32x4.shuffle(xy01, xy23, 0, 1, 4, 5);
    const normalY = f32x4.shuffle(xy01, xy23, 2, 3, 6, 7);
    const normalZ = f32x4.shuffle(
      f32x4.shuffle(row0, row1, 2, 6, 3, 7),
      f32x4.shuffle(row2, row3, 2, 6, 3, 7),
      0,
      1,
      4,
      5,
    );

    const squaredLength = dot(dx, dy, dz, dx, dy, dz);
    const ownAlong = dot(ownNormalX, ownNormalY, ownNormalZ, dx, dy, dz);
    const otherAlong = dot(normalX, normalY, normalZ, dx, dy, dz);
    const normalsCosine = dot(ownNormalX, ownNormalY, ownNormalZ, normalX, normalY, normalZ);
    // (d × u)·n is the same whichever point leads.
    const tripleProduct = dot(
      f32x4.sub(f32x4.mul(dy, ownNormalZ), f32x4.mul(dz, ownNormalY)),
      f32x4.sub(f32x4.mul(dz, ownNormalX), f32x4.mul(dx, ownNormalZ)),
      f32x4.sub(f32x4.mul(dx, ownNormalY), f32x4.mul(dy, ownNormalX)),
      normalX,
      normalY,
      normalZ,
    );

    const otherLeads = f32x4.lt(f32x4.abs(ownAlong), f32x4.abs(otherAlong));
    const uDotD = v128.bitselect(f32x4.neg(otherAlong), ownAlong, otherLeads);
    const nDotD = v128.bitselect(f32x4.neg(ownAlong), otherAlong, otherLeads);
    const squaredCross = f32x4.sub(squaredLength, f32x4.mul(uDotD, uDotD));
    const cross = f32x4.sqrt(squaredCross);

    // Both arguments of the atan2, times |d × u|: w·n = (d·n − (u·d)(u·n)) / |d × u|. The angle's bin is the middle one
    // moved by a step for each of the edges π/11, 3π/11, … 9π/11 that it has passed, found by their cotangents.
    const rise = f32x4.sub(nDotD, f32x4.mul(uDotD, normalsCosine));
    const cotangent = f32x4.div(f32x4.mul(normalsCosine, cross), f32x4.abs(rise));
    let minusSteps = f32x4.lt(cotangent, v128.load32_splat(COTANGENTS));
    minusSteps = i32x4.add(minusSteps, f32x4.lt(cotangent, v128.load32_splat(COTANGENTS, 4)));
    minusSteps = i32x4.add(minusSteps, f32x4.lt(cotangent, v128.load32_splat(COTANGENTS, 8)));
    minusSteps = i32x4.add(minusSteps, f32x4.lt(cotangent, v128.load32_splat(COTANGENTS, 12)));
    minusSteps = i32x4.add(minusSteps, f32x4.lt(cotangent, v128.load32_splat(COTANGENTS, 16)));
    const isBelow = f32x4.lt(rise, zero);
    const angleSteps = i32x4.sub(isBelow, v128.xor(minusSteps, isBelow));

    const twistSteps = cosineSteps(f32x4.div(tripleProduct, cross));
    const slopeSteps = cosineSteps(f32x4.div(uDotD, f32x4.sqrt(squaredLength)));
    const steps = i32x4.add(i32x4.shl(angleSteps, 2), i32x4.add(i32x4.shl(twistSteps, 10), i32x4.shl(slopeSteps, 18)));
    // Coincident points, or d along u, leave the frame undefined. Such pairs count in the middle bins.
    const bins = i32x4.add(i32x4.splat(MIDDLE_BINS), v128.and(steps, f32x4.gt(squaredCross, zero)));
    const counted = v128.andnot(f32x4.eq(normalsCosine, normalsCosine), i32x4.eq(v128.load(at), i32x4.splat(self)));
    v128.store(at, v128.bitselect(bins, i32x4.splat(4 * UNUSED_BIN * 0x010101), counted));
  }
}

/**
 * How many bins from the middle one a cosine lies, from −5 to 5. Adding 1.5 × 2²³ rounds a float and leaves the result
 * in its low bits; the high bits fall away when the caller shifts it by 10 or more.
 */
function cosineSteps(cosines: v128): v128 {
  const clamped = f32x4.pmin(f32x4.splat(5), f32x4.pmax(f32x4.splat(-5), f32x4.mul(cosines, f32x4.splat(5.5))));
  return f32x4.add(clamped, f32x4.splat(12582912));
}

export function blendHistograms(
  histograms: usize,
  neighbours: usize,
  squaredDistances: usize,
  count: i32,
  squaredRadius: f32,
  blend: usize,
): void {
  let sum0 = f32x4.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  let sum4 = sum0;
  let sum5 = sum0;
  let sum6 = sum0;
  let sum7 = sum0;
  let sum8 = sum0;
  for (let offset = 0; offset < 4 * count; offset += 4) {
    const squared = load<f32>(squaredDistances + offset);
    if (squared === 0) continue;
    const weight = f32x4.splat(squaredRadius / squared);
    const row = histograms + ROW_BYTES * load<u32>(neighbours + offset);
    sum0 = f32x4.add(sum0, f32x4.mul(weight, v128.load(row)));
    sum1 = f32x4.add(sum1, f32x4.mul(weight, v128.load(row, 16)));
    sum2 = f32x4.add(sum2, f32x4.mul(weight, v128.load(row, 32)));
    sum3 = f32x4.add(sum3, f32x4.mul(weight, v128.load(row, 48)));
    sum4 = f32x4.add(sum4, f32x4.mul(weight, v128.load(row, 64)));
    sum5 = f32x4.add(sum5, f32x4.mul(weight, v128.load(row, 80)));
    sum6 = f32x4.add(sum6, f32x4.mul(weight, v128.load(row, 96)));
    sum7 = f32x4.add(sum7, f32x4.mul(weight, v128.load(row, 112)));
    sum8 = f32x4.add(sum8, f32x4.mul(weight, v128.load(row, 128)));
  }
  // Every row's blocks have equal totals, so the total of the first block, bins 0 to 10, scales all three.
  const firstBlock = f32x4.add(f32x4.add(sum0, sum1), f32x4.replace_lane(sum2, 3, 0));
  const total =
    f32x4.extract_lane(firstBlock, 0) +
    f32x4.extract_lane(firstBlock, 1) +
    f32x4.extract_lane(firstBlock, 2) +
    f32x4.extract_lane(firstBlock, 3);
  const percent = f32x4.splat(<f32>100 / total);
  v128.store(blend, f32x4.mul(sum0, percent));
  v128.store(blend, f32x4.mul(sum1, percent), 16);
  v128.store(blend, f32x4.mul(sum2, percent), 32);
  v128.store(blend, f32x4.mul(sum3, percent), 48);
  v128.store(blend, f32x4.mul(sum4, percent), 64);
  v128.store(blend, f32x4.mul(sum5, percent), 80);
  v128.store(blend, f32x4.mul(sum6, percent), 96);
  v128.store(blend, f32x4.mul(sum7, percent), 112);
  v128.store32_lane(blend, f32x4.mul(sum8, percent), 0, 128);
}
