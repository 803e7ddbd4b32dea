/** Cubes are told apart by a hash of this many bits. Two that share it only add points. */
const HASH_BITS = 20;

function hashOf(x: number, y: number, z: number): number {
  return (Math.imul(x, 0x9e3779b1) + Math.imul(y, 0x85ebca6b) + Math.imul(z, 0xc2b2ae35)) >>> (32 - HASH_BITS);
}

/**
 * The indices of all points within `reach` of a few centres, and of some others, in rising order. It takes one pass and
 * no tree. Both arrays hold x, y, z triples.
 */
export function pointsAround(positions: Float32Array, centers: Float32Array, reach: number): number[] {
  const cubesPerUnit = 1 / (2 * reach);
  const isWanted = new Uint8Array(2 ** HASH_BITS);
  for (let at = 0; at < centers.length; at += 3) {
    const [xs, ys, zs] = Array.from(centers.subarray(at, at + 3), (value) =>
      [value - reach, value, value + reach].map((end) => Math.floor(end * cubesPerUnit)),
    );
    for (const x of xs) for (const y of ys) for (const z of zs) isWanted[hashOf(x, y, z)] = 1;
  }
  return pointsInCubes(positions, cubesPerUnit, isWanted);
}

function pointsInCubes(positions: Float32Array, cubesPerUnit: number, isWanted: Uint8Array): number[] {
  const found: number[] = [];
  for (let at = 0; at < positions.length; at += 3) {
    const x = Math.floor(positions[at] * cubesPerUnit);
    const y = Math.floor(positions[at + 1] * cubesPerUnit);
    const z = Math.floor(positions[at + 2] * cubesPerUnit);
    if (isWanted[hashOf(x, y, z)]) found.push(at / 3);
  }
  return found;
}
