import type { Vec3 } from "../cloud/cloud.ts";
import { LINKS_PER_POINT, type SurfaceNormals } from "./normals.ts";

function negate(normals: Float32Array, point: number): void {
  normals[3 * point] *= -1;
  normals[3 * point + 1] *= -1;
  normals[3 * point + 2] *= -1;
}

/** Turns each normal, in place, to face the sensor. */
export function orientTowards(points: Float32Array, normals: Float32Array, [x, y, z]: Vec3): void {
  for (let point = 0, at = 0; at < points.length; point++, at += 3) {
    const away =
      normals[at] * (points[at] - x) + normals[at + 1] * (points[at + 1] - y) + normals[at + 2] * (points[at + 2] - z);
    if (away > 0) negate(normals, point);
  }
}

/** Union-find in which each point also knows whether its sign is opposite to its parent's. */
class SignedPatches {
  private readonly parents: Int32Array;
  /** After `rootOf(point)`, whether the point's sign is opposite to its root's. */
  private readonly opposite: Uint8Array;

  constructor(count: number) {
    this.parents = new Int32Array(count);
    for (let point = 0; point < count; point++) this.parents[point] = point;
    this.opposite = new Uint8Array(count);
  }

  private rootOf(point: number): number {
    const { parents, opposite } = this;
    let root = point;
    let parity = 0;
    for (; parents[root] !== root; root = parents[root]) parity ^= opposite[root];
    for (let node = point; node !== root; ) {
      const parent = parents[node];
      const parentParity = parity ^ opposite[node];
      parents[node] = root;
      opposite[node] = parity;
      node = parent;
      parity = parentParity;
    }
    return root;
  }

  /** A quick test that holds for most, not all, pairs of points in one patch. */
  areSiblings(first: number, second: number): boolean {
    return this.parents[first] === this.parents[second];
  }

  join(first: number, second: number, areOpposite: number): void {
    const firstRoot = this.rootOf(first);
    const secondRoot = this.rootOf(second);
    if (firstRoot === secondRoot) return;
    const child = Math.max(firstRoot, secondRoot);
    this.opposite[child] = this.opposite[first] ^ this.opposite[second] ^ areOpposite;
    this.parents[child] = Math.min(firstRoot, secondRoot);
  }

  /** Gives each normal the sign of its patch, numbers the patches, and returns how many there are. */
  settle(normals: Float32Array, patchOfPoint: Int32Array): number {
    const { parents, opposite } = this;
    let patchCount = 0;
    // A parent always comes before its children, so it is settled already.
    for (let point = 0; point < parents.length; point++) {
      const parent = parents[point];
      patchOfPoint[point] = parent === point ? patchCount++ : patchOfPoint[parent];
      opposite[point] ^= opposite[parent];
      if (opposite[point]) negate(normals, point);
    }
    return patchCount;
  }
}

const DOUBT_LEVELS = 32;

/**
 * From 1 (same sign) to −1 (opposite): the first normal, mirrored in the plane midway between the points, against the
 * second. The mirror makes this exact on any sphere or cylinder, and between the two faces of a thin wall.
 */
function agreement(points: Float32Array, normals: Float32Array, first: number, second: number): number {
  const a = 3 * first;
  const b = 3 * second;
  const dx = points[b] - points[a];
  const dy = points[b + 1] - points[a + 1];
  const dz = points[b + 2] - points[a + 2];
  const cosine = normals[a] * normals[b] + normals[a + 1] * normals[b + 1] + normals[a + 2] * normals[b + 2];
  const firstAlong = normals[a] * dx + normals[a + 1] * dy + normals[a + 2] * dz;
  const secondAlong = normals[b] * dx + normals[b + 1] * dy + normals[b + 2] * dz;
  const bend = (firstAlong * secondAlong) / (dx * dx + dy * dy + dz * dz);
  // A link along the normals may as well be noise within one face, so it is trusted less.
  return (cosine - 2 * bend) * (1 - Math.abs(bend));
}

/** Joins the points into patches of consistent sign, taking the surest links first (Kruskal's spanning tree). */
function growPatches(points: Float32Array, { normals, links }: SurfaceNormals): SignedPatches {
  const patches = new SignedPatches(points.length / 3);
  /** The links left for later, by their doubt: twice the link's index, plus one if it joins opposite signs. */
  const doubtful = Array.from({ length: DOUBT_LEVELS }, (): number[] => []);
  joinSureLinks(points, normals, links, patches, doubtful);
  for (const entries of doubtful) joinLinks(entries, links, patches);
  return patches;
}

function joinSureLinks(
  points: Float32Array,
  normals: Float32Array,
  links: Uint32Array,
  patches: SignedPatches,
  doubtful: number[][],
): void {
  for (let link = 0; link < links.length; link++) {
    const point = (link / LINKS_PER_POINT) | 0;
    if (patches.areSiblings(point, links[link])) continue;
    const sureness = agreement(points, normals, point, links[link]);
    if (Number.isNaN(sureness)) continue;
    const doubt = ((1 - Math.abs(sureness)) * (DOUBT_LEVELS - 1)) | 0;
    const areOpposite = sureness < 0 ? 1 : 0;
    if (doubt === 0) patches.join(point, links[link], areOpposite);
    else doubtful[doubt].push(2 * link + areOpposite);
  }
}

function joinLinks(entries: number[], links: Uint32Array, patches: SignedPatches): void {
  for (let index = 0; index < entries.length; index++) {
    const link = entries[index] >>> 1;
    const point = (link / LINKS_PER_POINT) | 0;
    if (!patches.areSiblings(point, links[link])) patches.join(point, links[link], entries[index] & 1);
  }
}

/** A patch whose normals point away from its centre by less than this share of its radius counts as flat. */
const FLAT_BULGE = 0.02;

/**
 * Gives neighbouring normals the same sign, in place, and turns each connected patch to face away from its own
 * centre: outwards on a closed object, wherever it lies. A flat patch has no outside, and faces the sensor.
 */
export function orientOutwards(points: Float32Array, surface: SurfaceNormals, sensor: Vec3): void {
  const { normals } = surface;
  const patchOfPoint = new Int32Array(points.length / 3);
  const patchCount = growPatches(points, surface).settle(normals, patchOfPoint);
  const sums = sumPatches(points, normals, patchOfPoint, patchCount);
  const facesInwards = new Uint8Array(patchCount).map((_, patch) => {
    const [count, x, y, z, squares, normalX, normalY, normalZ, heights] = sums.subarray(
      SUMS_PER_PATCH * patch,
      SUMS_PER_PATCH * (patch + 1),
    );
    // Σ n·(p − c) about the centre c, and about the sensor.
    const bulge = heights - (normalX * x + normalY * y + normalZ * z) / count;
    const awayFromSensor = heights - (normalX * sensor[0] + normalY * sensor[1] + normalZ * sensor[2]);
    const spread = squares - (x * x + y * y + z * z) / count;
    return Number(Math.abs(bulge) > FLAT_BULGE * Math.sqrt(spread * count) ? bulge < 0 : awayFromSensor > 0);
  });
  for (let point = 0; point < patchOfPoint.length; point++)
    if (facesInwards[patchOfPoint[point]]) negate(normals, point);
}

const SUMS_PER_PATCH = 9;

/** For each patch: its count, Σp, Σp·p, Σn and Σn·p. */
function sumPatches(
  points: Float32Array,
  normals: Float32Array,
  patchOfPoint: Int32Array,
  patchCount: number,
): Float64Array {
  const sums = new Float64Array(SUMS_PER_PATCH * patchCount);
  for (let point = 0; point < patchOfPoint.length; point++) {
    const at = SUMS_PER_PATCH * patchOfPoint[point];
    sums[at]++;
    for (let axis = 0; axis < 3; axis++) {
      const position = points[3 * point + axis];
      sums[at + 1 + axis] += position;
      sums[at + 4] += position * position;
      sums[at + 5 + axis] += normals[3 * point + axis];
      sums[at + 8] += normals[3 * point + axis] * position;
    }
  }
  return sums;
}
