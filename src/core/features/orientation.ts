import { groupByKey } from "../arrays.ts";
import type { Vec3 } from "../cloud/cloud.ts";
import { LINKS_PER_POINT, type SurfaceNormals } from "./normals.ts";

function negate(normals: Float32Array, point: number): void {
  normals[3 * point] *= -1;
  normals[3 * point + 1] *= -1;
  normals[3 * point + 2] *= -1;
}

/** n · (p − from) for a point p with normal n. */
function heightOver(
  points: Float32Array,
  normals: Float32Array,
  point: number,
  fromX: number,
  fromY: number,
  fromZ: number,
): number {
  const at = 3 * point;
  return (
    normals[at] * (points[at] - fromX) +
    normals[at + 1] * (points[at + 1] - fromY) +
    normals[at + 2] * (points[at + 2] - fromZ)
  );
}

/** Turns each normal, in place, to face the sensor. */
export function orientTowards(points: Float32Array, normals: Float32Array, [x, y, z]: Vec3): void {
  for (let point = 0; point < points.length / 3; point++) {
    if (heightOver(points, normals, point, x, y, z) > 0) negate(normals, point);
  }
}

/** Union-find in which each point also knows whether its sign is opposite to its parent's. */
class SignedPatches {
  private readonly parents: Uint32Array;
  /** After `rootOf(point)`, whether the point's sign is opposite to its root's. */
  readonly opposite: Uint8Array;

  constructor(count: number) {
    this.parents = new Uint32Array(count);
    for (let point = 0; point < count; point++) this.parents[point] = point;
    this.opposite = new Uint8Array(count);
  }

  rootOf(point: number): number {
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

  join(first: number, second: number, areOpposite: number): void {
    const firstRoot = this.rootOf(first);
    const secondRoot = this.rootOf(second);
    if (firstRoot === secondRoot) return;
    const child = Math.max(firstRoot, secondRoot);
    this.opposite[child] = this.opposite[first] ^ this.opposite[second] ^ areOpposite;
    this.parents[child] = Math.min(firstRoot, secondRoot);
  }
}

const DOUBT_LEVELS = 64;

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
  const doubts = new Int8Array(links.length).fill(-1);
  const areOpposite = new Uint8Array(links.length);
  for (let link = 0; link < links.length; link++) {
    const point = (link / LINKS_PER_POINT) | 0;
    const sureness = agreement(points, normals, point, links[link]);
    if (Number.isNaN(sureness)) continue;
    const doubt = ((1 - Math.abs(sureness)) * (DOUBT_LEVELS - 1)) | 0;
    areOpposite[link] = sureness < 0 ? 1 : 0;
    if (doubt === 0) patches.join(point, links[link], areOpposite[link]);
    else doubts[link] = doubt;
  }
  const { members } = groupByKey(doubts, DOUBT_LEVELS);
  for (let rank = 0; rank < members.length; rank++) {
    const link = members[rank];
    patches.join((link / LINKS_PER_POINT) | 0, links[link], areOpposite[link]);
  }
  return patches;
}

/** A patch whose normals point away from its centre by less than this share of its radius counts as flat. */
const FLAT_BULGE = 0.02;

/**
 * Gives neighbouring normals the same sign, in place, and turns each connected patch to face away from its own
 * centre: outwards on a closed object, wherever it lies. A flat patch has no outside, and faces the sensor.
 */
export function orientOutwards(points: Float32Array, surface: SurfaceNormals, sensor: Vec3): void {
  const { normals } = surface;
  const count = points.length / 3;
  const patches = growPatches(points, surface);
  const roots = new Uint32Array(count);
  for (let point = 0; point < count; point++) {
    roots[point] = patches.rootOf(point);
    if (patches.opposite[point]) negate(normals, point);
  }
  const { starts, members } = groupByKey(roots, count);
  for (let root = 0; root < count; root++) {
    if (starts[root] === starts[root + 1]) continue;
    const patch = members.subarray(starts[root], starts[root + 1]);
    if (facesInwards(points, normals, patch, sensor)) for (const point of patch) negate(normals, point);
  }
}

function facesInwards(points: Float32Array, normals: Float32Array, patch: Uint32Array, sensor: Vec3): boolean {
  let centerX = 0;
  let centerY = 0;
  let centerZ = 0;
  for (let member = 0; member < patch.length; member++) {
    centerX += points[3 * patch[member]] / patch.length;
    centerY += points[3 * patch[member] + 1] / patch.length;
    centerZ += points[3 * patch[member] + 2] / patch.length;
  }
  let bulge = 0;
  let spread = 0;
  for (let member = 0; member < patch.length; member++) {
    const at = 3 * patch[member];
    bulge += heightOver(points, normals, patch[member], centerX, centerY, centerZ);
    spread += (points[at] - centerX) ** 2 + (points[at + 1] - centerY) ** 2 + (points[at + 2] - centerZ) ** 2;
  }
  if (Math.abs(bulge) > FLAT_BULGE * Math.sqrt(spread * patch.length)) return bulge < 0;
  return patch.reduce((sum, point) => sum + heightOver(points, normals, point, ...sensor), 0) > 0;
}
