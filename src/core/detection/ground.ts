import { squaredDistanceBetween, type Vec3 } from "../cloud/cloud.ts";
import { indicesWhere } from "../cloud/subset.ts";
import { LINKS_PER_POINT, type SurfaceNormals } from "../features/normals.ts";

/** Normals of a flat region lie within 20° of their mean. */
const LEAST_COSINE = 0.94;
/** Only points this flat start a region. */
const SEED_CURVATURE = 0.03;
/** A region's plane follows its points at this many times its half thickness, which lets it warp as scans do. */
const WARP_IN_THICKNESSES = 3;
/** Shadows cut a floor into islands. Those of this many of the largest planes are collected wherever they lie. */
const ISLAND_PLANES = 3;
const RIM_STEPS = 2;

interface Plane {
  readonly normal: Vec3;
  readonly offset: number;
  readonly members: Uint32Array;
}

interface Surface extends SurfaceNormals {
  readonly points: Float32Array;
}

function along(vectors: Float32Array, row: number, [x, y, z]: Vec3): number {
  return x * vectors[3 * row] + y * vectors[3 * row + 1] + z * vectors[3 * row + 2];
}

/** Spreads from a seed over the linked points that lie on the mean plane of those so far. Returns how many it queued. */
function growRegion(
  { points, normals, links }: Surface,
  queue: Uint32Array,
  isTaken: Uint8Array,
  reach: number,
): Plane {
  let [normalX, normalY, normalZ, sumX, sumY, sumZ] = [0, 0, 0, 0, 0, 0];
  let [x, y, z, offset] = [0, 0, 0, 0];
  let count = 1;
  for (let next = 0; next < count; next++) {
    const at = 3 * queue[next];
    const sign = normalX * normals[at] + normalY * normals[at + 1] + normalZ * normals[at + 2] < 0 ? -1 : 1;
    normalX += sign * normals[at];
    normalY += sign * normals[at + 1];
    normalZ += sign * normals[at + 2];
    sumX += points[at];
    sumY += points[at + 1];
    sumZ += points[at + 2];
    const inverseLength = 1 / Math.sqrt(normalX * normalX + normalY * normalY + normalZ * normalZ);
    x = normalX * inverseLength;
    y = normalY * inverseLength;
    z = normalZ * inverseLength;
    offset = (x * sumX + y * sumY + z * sumZ) / (next + 1);
    for (let link = LINKS_PER_POINT * queue[next], end = link + LINKS_PER_POINT; link < end; link++) {
      const to = 3 * links[link];
      if (isTaken[links[link]]) continue;
      if (!(Math.abs(x * normals[to] + y * normals[to + 1] + z * normals[to + 2]) > LEAST_COSINE)) continue;
      if (Math.abs(x * points[to] + y * points[to + 1] + z * points[to + 2] - offset) > reach) continue;
      isTaken[links[link]] = 1;
      queue[count++] = links[link];
    }
  }
  return { normal: [x, y, z], offset, members: queue.subarray(0, count) };
}

/** The longest way across some points, near enough: from the one farthest from the first. */
function spanOf(points: Float32Array, members: Uint32Array): number {
  let farthest = members[0];
  let squared = 0;
  for (let pass = 0; pass < 2; pass++) {
    const from = farthest;
    for (const member of members) {
      const away = squaredDistanceBetween(points, from, points, member);
      if (away > squared) [farthest, squared] = [member, away];
    }
  }
  return Math.sqrt(squared);
}

/**
 * The points that are not on a floor, wall or table: a flat region longer than `longest`, which no object sought
 * can be. `thickness` is how far a point of it may lie from its plane.
 */
export function pointsOffGround(surface: Surface, longest: number, thickness: number): Uint32Array {
  const { points, normals, curvatures, links } = surface;
  const count = curvatures.length;
  const isTaken = new Uint8Array(count);
  const queue = new Uint32Array(count);
  const planes: Plane[] = [];
  for (let seed = 0; seed < count; seed++) {
    if (isTaken[seed] || !(curvatures[seed] < SEED_CURVATURE)) continue;
    isTaken[seed] = 1;
    queue[0] = seed;
    const plane = growRegion(surface, queue, isTaken, WARP_IN_THICKNESSES * thickness);
    if (spanOf(points, plane.members) > longest) planes.push({ ...plane, members: plane.members.slice() });
  }

  const isGround = new Uint8Array(count);
  for (const { members } of planes) for (const member of members) isGround[member] = 1;
  for (const { normal, members } of planes) {
    // Where an object meets the ground the normals lean, so the rim is told by its height alone.
    let rim = Array.from(members);
    for (let step = 0; step < RIM_STEPS; step++) {
      const outer: number[] = [];
      for (const from of rim) {
        for (let link = LINKS_PER_POINT * from; link < LINKS_PER_POINT * (from + 1); link++) {
          const to = links[link];
          if (isGround[to] || Math.abs(along(points, to, normal) - along(points, from, normal)) > thickness / 2)
            continue;
          isGround[to] = 1;
          outer.push(to);
        }
      }
      rim = outer;
    }
  }
  for (const { normal, offset } of planes.sort((a, b) => b.members.length - a.members.length).slice(0, ISLAND_PLANES)) {
    for (let point = 0; point < count; point++) {
      const isLevel = !(Math.abs(along(normals, point, normal)) < LEAST_COSINE);
      if (isLevel && Math.abs(along(points, point, normal) - offset) < thickness) isGround[point] = 1;
    }
  }
  return indicesWhere(count, (point) => !isGround[point]);
}
