import { dot, firstOfFour, fourthOfFour, secondOfFour, sumsOfFour, thirdOfFour } from "./vectors";

const SURFEL_BYTES = 16;
const FEATURES = 4;
const SHELLS = 3;
/**
 * For each feature, shell and k from 0 to 3: Σ weight·max(0, place − k), a lane for every fourth neighbour. Second
 * differences of these ramps are the five soft bins.
 */
const RAMPS = memory.data(FEATURES * SHELLS * 4 * 16, 16);
const SHELL_BYTES = 4 * 16;
const FEATURE_BYTES = SHELLS * SHELL_BYTES;

function addTo(address: usize, amount: v128): void {
  v128.store(address, f32x4.add(v128.load(address), amount));
}

function addRamp(address: usize, ramp: v128, inner: v128, middle: v128, outer: v128): void {
  addTo(address, f32x4.mul(ramp, inner));
  addTo(address + SHELL_BYTES, f32x4.mul(ramp, middle));
  addTo(address + 2 * SHELL_BYTES, f32x4.mul(ramp, outer));
}

function positivePart(values: v128): v128 {
  return f32x4.pmax(f32x4.splat(0), values);
}

/** `place` is cut to the bins' range, 0 to 4. */
function addFeature(feature: usize, place: v128, inner: v128, middle: v128, outer: v128): void {
  const ramps = RAMPS + feature * FEATURE_BYTES;
  const cut = f32x4.pmin(f32x4.splat(4), place);
  addRamp(ramps, positivePart(cut), inner, middle, outer);
  addRamp(ramps + 16, positivePart(f32x4.sub(cut, f32x4.splat(1))), inner, middle, outer);
  addRamp(ramps + 32, positivePart(f32x4.sub(cut, f32x4.splat(2))), inner, middle, outer);
  addRamp(ramps + 48, positivePart(f32x4.sub(cut, f32x4.splat(3))), inner, middle, outer);
}

/** The outer bins lie at ±30°. */
function aboutMiddleBin(sine: v128): v128 {
  return f32x4.add(f32x4.splat(2), f32x4.mul(sine, f32x4.splat(4)));
}

/** One ramp's totals, a lane a feature. */
function takeRamp(address: usize): v128 {
  return sumsOfFour(
    v128.load(address),
    v128.load(address + FEATURE_BYTES),
    v128.load(address + 2 * FEATURE_BYTES),
    v128.load(address + 3 * FEATURE_BYTES),
  );
}

function storeBin(address: usize, share: v128): void {
  const root = i32x4.trunc_sat_f32x4_s(f32x4.mul(f32x4.sqrt(positivePart(share)), f32x4.splat(255)));
  const halves = i16x8.narrow_i32x4_u(root, root);
  v128.store32_lane(address, i8x16.narrow_i16x8_u(halves, halves), 0);
}

function storeShell(shell: usize, total: v128, mirrored: v128, descriptor: usize): void {
  const share = f32x4.div(f32x4.splat(1), f32x4.add(total, f32x4.splat(1e-9)));
  const ramps = RAMPS + shell * SHELL_BYTES;
  const ramp0 = f32x4.mul(share, takeRamp(ramps));
  const ramp1 = f32x4.mul(share, takeRamp(ramps + 16));
  const ramp2 = f32x4.mul(share, takeRamp(ramps + 32));
  const bin4 = f32x4.mul(share, takeRamp(ramps + 48));
  const above0 = f32x4.sub(ramp0, ramp1);
  const above1 = f32x4.sub(ramp1, ramp2);
  const above2 = f32x4.sub(ramp2, bin4);
  const bin0 = f32x4.sub(f32x4.splat(1), above0);
  const bin1 = f32x4.sub(above0, above1);
  const bin3 = f32x4.sub(above2, bin4);
  const bins = descriptor + 20 * shell;
  storeBin(bins, v128.bitselect(bin4, bin0, mirrored));
  storeBin(bins + 4, v128.bitselect(bin3, bin1, mirrored));
  storeBin(bins + 8, f32x4.sub(above1, above2));
  storeBin(bins + 12, v128.bitselect(bin1, bin3, mirrored));
  storeBin(bins + 16, v128.bitselect(bin0, bin4, mirrored));
}

export function shellHistogram(
  points: usize,
  surfels: usize,
  self: i32,
  neighbours: usize,
  count: i32,
  radius: f32,
  descriptor: usize,
): void {
  const ownNormalX = v128.load32_splat(surfels + SURFEL_BYTES * self);
  const ownNormalY = v128.load32_splat(surfels + SURFEL_BYTES * self, 4);
  const ownNormalZ = v128.load32_splat(surfels + SURFEL_BYTES * self, 8);
  const own = v128.load(points + 12 * self);
  const one = f32x4.splat(1);
  let innerTotal = f32x4.splat(0);
  let middleTotal = innerTotal;
  let outerTotal = innerTotal;
  let riseTotal = innerTotal;
  memory.fill(RAMPS, 0, FEATURES * FEATURE_BYTES);
  // The point itself has no weight, so it pads the list.
  v128.store(neighbours + 4 * count, i32x4.splat(self));

  for (let at = neighbours, end = neighbours + 4 * count; at < end; at += 16) {
    const first = load<u32>(at);
    const second = load<u32>(at, 4);
    const third = load<u32>(at, 8);
    const fourth = load<u32>(at, 12);
    let a = f32x4.sub(v128.load(points + 12 * first), own);
    let b = f32x4.sub(v128.load(points + 12 * second), own);
    let c = f32x4.sub(v128.load(points + 12 * third), own);
    let d = f32x4.sub(v128.load(points + 12 * fourth), own);
    const x = firstOfFour(a, b, c, d);
    const y = secondOfFour(a, b, c, d);
    const z = thirdOfFour(a, b, c, d);
    a = v128.load(surfels + SURFEL_BYTES * first);
    b = v128.load(surfels + SURFEL_BYTES * second);
    c = v128.load(surfels + SURFEL_BYTES * third);
    d = v128.load(surfels + SURFEL_BYTES * fourth);
    const normalX = firstOfFour(a, b, c, d);
    const normalY = secondOfFour(a, b, c, d);
    const normalZ = thirdOfFour(a, b, c, d);

    const length = f32x4.sqrt(dot(x, y, z, x, y, z));
    const isApart = f32x4.gt(length, f32x4.splat(0));
    const inverseLength = v128.and(f32x4.div(one, length), isApart);
    const area = v128.and(fourthOfFour(a, b, c, d), isApart);
    // The shells' middles lie at 1/4, 2/4 and 3/4 of the radius, and the outer one fades out.
    const ring = f32x4.mul(length, f32x4.splat(4 / radius));
    const beyondInner = f32x4.pmin(one, positivePart(f32x4.sub(ring, one)));
    const beyondMiddle = f32x4.pmin(one, positivePart(f32x4.sub(ring, f32x4.splat(2))));
    const inner = f32x4.mul(area, f32x4.sub(one, beyondInner));
    const middle = f32x4.mul(area, f32x4.sub(beyondInner, beyondMiddle));
    const outer = f32x4.mul(area, f32x4.pmin(beyondMiddle, f32x4.mul(f32x4.splat(2), f32x4.sub(f32x4.splat(4), ring))));

    const cosine = dot(ownNormalX, ownNormalY, ownNormalZ, normalX, normalY, normalZ);
    // Dividing by the length with the cosine's sign turns the neighbour's normal to the side of the point's own.
    const signedInverse = v128.xor(inverseLength, v128.and(cosine, i32x4.splat(1 << 31)));
    const rise = f32x4.mul(inverseLength, dot(ownNormalX, ownNormalY, ownNormalZ, x, y, z));
    const tilt = f32x4.mul(signedInverse, dot(normalX, normalY, normalZ, x, y, z));
    const twist = f32x4.mul(
      signedInverse,
      dot(
        f32x4.sub(f32x4.mul(ownNormalY, z), f32x4.mul(ownNormalZ, y)),
        f32x4.sub(f32x4.mul(ownNormalZ, x), f32x4.mul(ownNormalX, z)),
        f32x4.sub(f32x4.mul(ownNormalX, y), f32x4.mul(ownNormalY, x)),
        normalX,
        normalY,
        normalZ,
      ),
    );
    // 2·sin(angle/2), which grows as the angle between the normals does. The last bin lies at 70°.
    const chord = f32x4.sqrt(f32x4.mul(f32x4.splat(2), positivePart(f32x4.sub(one, f32x4.abs(cosine)))));
    addFeature(0, aboutMiddleBin(rise), inner, middle, outer);
    addFeature(1, aboutMiddleBin(tilt), inner, middle, outer);
    addFeature(2, aboutMiddleBin(twist), inner, middle, outer);
    addFeature(3, f32x4.mul(chord, f32x4.splat(3.5)), inner, middle, outer);
    innerTotal = f32x4.add(innerTotal, inner);
    middleTotal = f32x4.add(middleTotal, middle);
    outerTotal = f32x4.add(outerTotal, outer);
    riseTotal = f32x4.add(riseTotal, f32x4.mul(rise, area));
  }

  const totals = sumsOfFour(innerTotal, middleTotal, outerTotal, riseTotal);
  // Turning the point's normal round, away from its neighbours, mirrors the bins of the rise and the tilt.
  const mirrored = f32x4.extract_lane(totals, 3) > 0 ? i32x4(-1, -1, 0, 0) : i32x4.splat(0);
  storeShell(0, f32x4.shuffle(totals, totals, 0, 0, 0, 0), mirrored, descriptor);
  storeShell(1, f32x4.shuffle(totals, totals, 1, 1, 1, 1), mirrored, descriptor);
  storeShell(2, f32x4.shuffle(totals, totals, 2, 2, 2, 2), mirrored, descriptor);
  store<u32>(descriptor, 0, 60);
}
