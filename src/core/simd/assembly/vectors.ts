// Each argument holds one coordinate of four vectors.

export function dot(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return f32x4.add(f32x4.add(f32x4.mul(ax, bx), f32x4.mul(ay, by)), f32x4.mul(az, bz));
}

export function squaredLength(x: v128, y: v128, z: v128): v128 {
  return dot(x, y, z, x, y, z);
}

// Four points in a row lie in three vectors as xyzx, yzxy, zxyz.

export function xOfFour(first: v128, middle: v128, last: v128): v128 {
  return f32x4.shuffle(first, f32x4.shuffle(middle, last, 2, 3, 5, 6), 0, 3, 4, 6);
}

export function yOfFour(first: v128, middle: v128, last: v128): v128 {
  return f32x4.shuffle(f32x4.shuffle(first, middle, 1, 2, 4, 5), f32x4.shuffle(middle, last, 2, 3, 5, 6), 0, 2, 5, 7);
}

export function zOfFour(first: v128, middle: v128, last: v128): v128 {
  return f32x4.shuffle(f32x4.shuffle(first, middle, 1, 2, 4, 5), last, 1, 3, 4, 7);
}

// The same lane of four vectors, as one vector.

export function firstOfFour(a: v128, b: v128, c: v128, d: v128): v128 {
  return f32x4.shuffle(f32x4.shuffle(a, b, 0, 4, 1, 5), f32x4.shuffle(c, d, 0, 4, 1, 5), 0, 1, 4, 5);
}

export function secondOfFour(a: v128, b: v128, c: v128, d: v128): v128 {
  return f32x4.shuffle(f32x4.shuffle(a, b, 0, 4, 1, 5), f32x4.shuffle(c, d, 0, 4, 1, 5), 2, 3, 6, 7);
}

export function thirdOfFour(a: v128, b: v128, c: v128, d: v128): v128 {
  return f32x4.shuffle(f32x4.shuffle(a, b, 2, 6, 3, 7), f32x4.shuffle(c, d, 2, 6, 3, 7), 0, 1, 4, 5);
}

export function fourthOfFour(a: v128, b: v128, c: v128, d: v128): v128 {
  return f32x4.shuffle(f32x4.shuffle(a, b, 2, 6, 3, 7), f32x4.shuffle(c, d, 2, 6, 3, 7), 2, 3, 6, 7);
}

/** Each vector's sum, in its lane. */
export function sumsOfFour(a: v128, b: v128, c: v128, d: v128): v128 {
  return f32x4.add(
    f32x4.add(firstOfFour(a, b, c, d), secondOfFour(a, b, c, d)),
    f32x4.add(thirdOfFour(a, b, c, d), fourthOfFour(a, b, c, d)),
  );
}
