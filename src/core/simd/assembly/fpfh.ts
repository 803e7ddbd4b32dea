/** A histogram row: three blocks of 11 bins, padded to 36 floats. */
const ROW_BYTES = 144;
/** Pairs that must not count go to this padding bin. */
const UNUSED_BIN = 33;
/** One row of counts for each lane, so that increments of one bin do not wait for each other. */
const LANE_COUNTS = memory.data(4 * ROW_BYTES, 16);

function dot(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return f32x4.add(f32x4.add(f32x4.mul(ax, bx), f32x4.mul(ay, by)), f32x4.mul(az, bz));
}

function increment(address: usize): void {
  store<i32>(address, load<i32>(address) + 1);
}

function countBins(bins: v128): void {
  const offsets = i32x4.shl(bins, 2);
  increment(LANE_COUNTS + i32x4.extract_lane(offsets, 0));
  increment(LANE_COUNTS + ROW_BYTES + i32x4.extract_lane(offsets, 1));
  increment(LANE_COUNTS + 2 * ROW_BYTES + i32x4.extract_lane(offsets, 2));
  increment(LANE_COUNTS + 3 * ROW_BYTES + i32x4.extract_lane(offsets, 3));
}

/**
 * With e the unit vector between two points, u the normal that lies closer to e and n the other, the three features
 * are atan2(w·n, u·n), v·n and u·e, where v = e × u / |e × u| and w = u × v. Four neighbours are taken at a time.
 */
export function pairHistogram(
  points: usize,
  normals: usize,
  self: i32,
  neighbours: usize,
  count: i32,
  histogram: usize,
): void {
  v128.store(neighbours + 4 * count, i32x4.splat(self));
  const ownX = v128.load32_splat(points + 12 * self);
  const ownY = v128.load32_splat(points + 12 * self, 4);
  const ownZ = v128.load32_splat(points + 12 * self, 8);
  const ownNormalX = v128.load32_splat(normals + 12 * self);
  const ownNormalY = v128.load32_splat(normals + 12 * self, 4);
  const ownNormalZ = v128.load32_splat(normals + 12 * self, 8);
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);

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

    const inverseLength = f32x4.div(one, f32x4.sqrt(dot(dx, dy, dz, dx, dy, dz)));
    const ownAlong = f32x4.mul(dot(ownNormalX, ownNormalY, ownNormalZ, dx, dy, dz), inverseLength);
    const otherAlong = f32x4.mul(dot(normalX, normalY, normalZ, dx, dy, dz), inverseLength);
    const normalsCosine = dot(ownNormalX, ownNormalY, ownNormalZ, normalX, normalY, normalZ);
    // (e × u)·n is the same whichever point leads.
    const tripleProduct = dot(
      f32x4.sub(f32x4.mul(dy, ownNormalZ), f32x4.mul(dz, ownNormalY)),
      f32x4.sub(f32x4.mul(dz, ownNormalX), f32x4.mul(dx, ownNormalZ)),
      f32x4.sub(f32x4.mul(dx, ownNormalY), f32x4.mul(dy, ownNormalX)),
      normalX,
      normalY,
      normalZ,
    );

    const otherLeads = f32x4.lt(f32x4.abs(ownAlong), f32x4.abs(otherAlong));
    const uDotE = v128.bitselect(f32x4.neg(otherAlong), ownAlong, otherLeads);
    const nDotE = v128.bitselect(f32x4.neg(ownAlong), otherAlong, otherLeads);
    const squaredSine = f32x4.sub(one, f32x4.mul(uDotE, uDotE));
    const sine = f32x4.sqrt(squaredSine);
    const vDotN = f32x4.div(f32x4.mul(tripleProduct, inverseLength), sine);
    // Coincident points, or e along u, leave the frame undefined. Such pairs count in the middle bins.
    const defined = f32x4.gt(squaredSine, zero);

    // Both arguments of the atan2, times |e × u|: w·n = (e·n − (u·e)(u·n)) / |e × u|. The angle's bin is the
    // middle one moved by a step for each of the edges π/11, 3π/11, … 9π/11 that it has passed.
    const rise = f32x4.sub(nDotE, f32x4.mul(uDotE, normalsCosine));
    const run = f32x4.mul(normalsCosine, sine);
    const cotangent = f32x4.div(run, f32x4.abs(rise));
    let minusSteps = f32x4.lt(cotangent, f32x4.splat(3.4056872));
    minusSteps = i32x4.add(minusSteps, f32x4.lt(cotangent, f32x4.splat(0.8665049)));
    minusSteps = i32x4.add(minusSteps, f32x4.lt(cotangent, f32x4.splat(0.1437783)));
    minusSteps = i32x4.add(minusSteps, f32x4.lt(cotangent, f32x4.splat(-0.4566847)));
    minusSteps = i32x4.add(minusSteps, f32x4.lt(cotangent, f32x4.splat(-1.5560304)));
    const isBelow = f32x4.lt(rise, zero);
    const angleBins = i32x4.sub(i32x4.splat(5), v128.and(i32x4.sub(v128.xor(minusSteps, isBelow), isBelow), defined));

    const isOther = i32x4.ne(v128.load(at), i32x4.splat(self));
    const counted = v128.and(isOther, f32x4.eq(normalsCosine, normalsCosine));
    const unused = i32x4.splat(UNUSED_BIN);
    countBins(v128.bitselect(angleBins, unused, counted));
    countBins(v128.bitselect(i32x4.add(cosineBins(v128.and(vDotN, defined)), i32x4.splat(11)), unused, counted));
    countBins(v128.bitselect(i32x4.add(cosineBins(v128.and(uDotE, defined)), i32x4.splat(22)), unused, counted));
  }

  let uncounted = 0;
  for (let lane = 0; lane < 4; lane++) {
    uncounted += load<i32>(LANE_COUNTS + lane * ROW_BYTES + 4 * UNUSED_BIN);
    store<i32>(LANE_COUNTS + lane * ROW_BYTES + 4 * UNUSED_BIN, 0);
  }
  const pairs = ((count + 3) & ~3) - uncounted / 3;
  const percent = f32x4.splat(pairs > 0 ? <f32>100 / <f32>pairs : 0);
  for (let offset = 0; offset < ROW_BYTES; offset += 16) {
    let total = zero;
    for (let lane = 0; lane < 4; lane++) {
      total = i32x4.add(total, v128.load(LANE_COUNTS + lane * ROW_BYTES + offset));
      v128.store(LANE_COUNTS + lane * ROW_BYTES + offset, zero);
    }
    v128.store(histogram + offset, f32x4.mul(f32x4.convert_i32x4_s(total), percent));
  }
}

/** floor(11 (cosine + 1) / 2), kept within 0 to 10. Adding 2²³ leaves a whole float's value in its low bits. */
function cosineBins(cosines: v128): v128 {
  const scaled = f32x4.floor(f32x4.add(f32x4.mul(cosines, f32x4.splat(5.5)), f32x4.splat(5.5)));
  const clamped = f32x4.pmin(f32x4.splat(10), f32x4.pmax(f32x4.splat(0), scaled));
  return v128.and(f32x4.add(clamped, f32x4.splat(8388608)), i32x4.splat(15));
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
