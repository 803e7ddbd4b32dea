/** The doubles that `kernels.sumMoments` writes. */
export const MOMENTS_LENGTH = 9;

/**
 * Writes count² times the covariance of some points, from their moments. Those are taken about one of the points, so
 * the result does not depend on where the cloud lies. Returns the sum of squared distances from that point.
 */
export function covarianceFromMoments(moments: Float64Array, count: number, covariance: Float64Array): number {
  const x = moments[0];
  const y = moments[1];
  const z = moments[2];
  covariance[0] = count * moments[3] - x * x;
  covariance[1] = count * moments[4] - x * y;
  covariance[2] = count * moments[5] - x * z;
  covariance[3] = count * moments[6] - y * y;
  covariance[4] = count * moments[7] - y * z;
  covariance[5] = count * moments[8] - z * z;
  return moments[3] + moments[6] + moments[8];
}

/**
 * The eigenvector of the smallest eigenvalue of a symmetric 3×3 matrix, given as xx, xy, xz, yy, yz, zz. Writes it
 * to `vector[at..at+2]` and returns that eigenvalue over the trace. A zero matrix gives NaN.
 */
export function smallestEigenvector(matrix: Float64Array, vector: Float32Array | Float64Array, at: number): number {
  const scale = 1 / (matrix[0] + matrix[3] + matrix[5]);
  let xx = matrix[0] * scale;
  const xy = matrix[1] * scale;
  const xz = matrix[2] * scale;
  let yy = matrix[3] * scale;
  const yz = matrix[4] * scale;
  let zz = matrix[5] * scale;

  // With trace 1 the eigenvalues solve λ³ − λ² + minors·λ − determinant = 0. The cubic rises and is concave from 0
  // to its first root, so Newton's steps approach that root from below and never pass it.
  const minors = xx * yy - xy * xy + xx * zz - xz * xz + yy * zz - yz * yz;
  const determinant = xx * (yy * zz - yz * yz) - xy * (xy * zz - yz * xz) + xz * (xy * yz - yy * xz);
  let least = 0;
  for (let round = 0; round < 50 && minors > 1e-14; round++) {
    const step = (determinant - least * (minors + least * (least - 1))) / (minors + least * (3 * least - 2));
    if (!(step > 1e-12 && least + step <= 1 / 3)) break;
    least += step;
  }

  // The eigenvector is at right angles to the rows of (matrix − λI). Their longest cross product is the most exact.
  xx -= least;
  yy -= least;
  zz -= least;
  const minorX = yy * zz - yz * yz;
  const minorY = xx * zz - xz * xz;
  const minorZ = xx * yy - xy * xy;
  let x = xy * yz - xz * yy;
  let y = xz * xy - xx * yz;
  let z = minorZ;
  if (minorX > minorY && minorX > minorZ) {
    z = x;
    y = xz * yz - xy * zz;
    x = minorX;
  } else if (minorY > minorZ) {
    z = y;
    x = xz * yz - xy * zz;
    y = minorY;
  }
  if (x * x + y * y + z * z < 1e-26) {
    // Points on a line: any direction across it will do.
    x = xx > zz ? -xy : 0;
    y = xx > zz ? xx : -zz;
    z = xx > zz ? 0 : yz;
    if (x === 0 && y === 0 && z === 0) x = 1;
  }
  const inverseLength = 1 / Math.sqrt(x * x + y * y + z * z);
  vector[at] = x * inverseLength;
  vector[at + 1] = y * inverseLength;
  vector[at + 2] = z * inverseLength;
  return Number.isFinite(scale) ? least : Number.NaN;
}
