import { type Groups, gatherRows, groupByKey } from "../../arrays.ts";
import { cross, scale, type Vec3, vectorAt } from "../../cloud/cloud.ts";
import type { Pose } from "../../cloud/pose.ts";
import { compose, invert, rotation, translation } from "../../cloud/rigid.ts";
import type { Surfels } from "../../registration/surface.ts";

// Point pair features (Drost, Ulrich, Navab and Ilic 2010), for normals of any sign. Each normal is turned to lean
// along the pair's line. The key is the line's length, the two leans, and the twist between the normals about the line.
const LENGTH_BINS = 16;
const LEAN_BINS = 5;
const TWIST_BINS = 10;
const KEYS = LENGTH_BINS * LEAN_BINS * LEAN_BINS * TWIST_BINS;
const TURN_BINS = 32;
/** Two points of one plane fit any place on any plane. Both their leans are below this. */
const FLAT_LEAN = 0.15;

/** The pairs of a shape's points, by key. */
export interface PairTable extends Pick<Groups, "starts"> {
  readonly surfels: Surfels;
  readonly longest: number;
  /** In the order of the keys, the first point of each pair and its turn: see `describePairs`. */
  readonly firsts: Uint32Array;
  readonly turns: Uint8Array;
}

/** The frame at a point whose z is its normal. */
function frameAt({ points, normals }: Surfels, index: number, sign: number): Pose {
  const z = scale(vectorAt(normals, index), sign);
  const across = cross(z, Math.abs(z[0]) < 0.7 ? [1, 0, 0] : [0, 1, 0]);
  const x = scale(across, sign / Math.hypot(...across));
  const place: Vec3 = vectorAt(points, index);
  return compose(
    [
      [...x, 0],
      [...cross(z, x), 0],
      [...z, 0],
      [0, 0, 0, 1],
    ],
    translation(scale(place, -1)),
  );
}

/**
 * Writes the key, or −1, of the pair of one point with each point, and its turn: twice the bin of the second point's
 * bearing in the first's frame, plus 1 if the first normal had to be flipped.
 */
function describePairs(surfels: Surfels, first: number, longest: number, keys: Int32Array, turns: Uint8Array): void {
  const { points, normals } = surfels;
  const [[xx, xy, xz, x0], [yx, yy, yz, y0], [zx, zy, zz, z0]] = frameAt(surfels, first, 1);
  for (let second = 0, at = 0; at < points.length; second++, at += 3) {
    const x = xx * points[at] + xy * points[at + 1] + xz * points[at + 2] + x0;
    const y = yx * points[at] + yy * points[at + 1] + yz * points[at + 2] + y0;
    const z = zx * points[at] + zy * points[at + 1] + zz * points[at + 2] + z0;
    const nx = xx * normals[at] + xy * normals[at + 1] + xz * normals[at + 2];
    const ny = yx * normals[at] + yy * normals[at + 1] + yz * normals[at + 2];
    const nz = zx * normals[at] + zy * normals[at + 1] + zz * normals[at + 2];
    const length = Math.sqrt(x * x + y * y + z * z);
    const lean = z / length;
    const otherLean = (x * nx + y * ny + z * nz) / length;
    keys[second] = -1;
    if (second === first || !(length < longest && Math.max(Math.abs(lean), Math.abs(otherLean)) > FLAT_LEAN)) continue;
    const sign = lean * otherLean < 0 ? -1 : 1;
    const twist = binOfAngle(sign * (nz - lean * otherLean), (sign * (y * nx - x * ny)) / -length, TWIST_BINS);
    const lengthBin = ((LENGTH_BINS * length) / longest) | 0;
    const leanBins = LEAN_BINS * binOfLean(lean) + binOfLean(otherLean);
    keys[second] = (lengthBin * LEAN_BINS * LEAN_BINS + leanBins) * TWIST_BINS + twist;
    turns[second] = 2 * binOfAngle(x, y, TURN_BINS) + (lean < 0 ? 1 : 0);
  }
}

function binOfLean(lean: number): number {
  return Math.min(LEAN_BINS - 1, (LEAN_BINS * Math.abs(lean)) | 0);
}

/** The bin of the angle of (x, y). Bin 0 is centred on the angle 0. */
function binOfAngle(x: number, y: number, bins: number): number {
  // In turns, the angle within a quadrant is 1/8 + atan(t)/2π. A cubic in t has that to 0.3°, and is far quicker.
  const t = (Math.abs(y) - Math.abs(x)) / (Math.abs(y) + Math.abs(x) + Number.MIN_VALUE);
  const inQuadrant = 0.125 + t * (0.155 - 0.03 * t * t);
  const inHalf = x < 0 ? 0.5 - inQuadrant : inQuadrant;
  const bin = (bins * (y < 0 ? 1 - inHalf : inHalf) + 0.5) | 0;
  return bin === bins ? 0 : bin;
}

export function buildPairTable(surfels: Surfels, longest: number): PairTable {
  const count = surfels.points.length / 3;
  const keys = new Int32Array(count * count);
  const turns = new Uint8Array(count * count);
  for (let first = 0; first < count; first++)
    describePairs(surfels, first, longest, keys.subarray(count * first), turns.subarray(count * first));
  const { starts, members } = groupByKey(keys, KEYS);
  const sortedTurns = gatherRows(turns, 1, members);
  for (let member = 0; member < members.length; member++) members[member] /= count;
  return { starts, firsts: members, turns: sortedTurns, surfels, longest };
}

/**
 * Supposes that one point of a scene lies on the shape. Its pairs vote for where on it, which way up, and how turned
 * about the normal. Returns the winning pose.
 */
export function voteForPose(table: PairTable, scene: Surfels, anchor: number): { sceneFromShape: Pose; votes: number } {
  const count = table.surfels.points.length / 3;
  const keys = new Int32Array(scene.points.length / 3);
  const turns = new Uint8Array(keys.length);
  describePairs(scene, anchor, table.longest, keys, turns);
  const tally = new Float32Array(count * 2 * TURN_BINS);
  const best = countVotes(table, keys, turns, tally);
  const isFlipped = best & 1;
  const angle = (2 * Math.PI * ((best >> 1) % TURN_BINS)) / TURN_BINS;
  const onShape = frameAt(table.surfels, Math.floor(best / (2 * TURN_BINS)), isFlipped ? -1 : 1);
  return {
    sceneFromShape: compose(invert(frameAt(scene, anchor, 1)), rotation([0, 0, angle]), onShape),
    votes: tally[best],
  };
}

/** Returns the fullest cell. A flipped frame keeps its x and reverses its y, and with it the bearings. */
function countVotes(table: PairTable, keys: Int32Array, turns: Uint8Array, tally: Float32Array): number {
  const { starts, firsts, turns: ownTurns } = table;
  const count = table.surfels.points.length / 3;
  for (let second = 0; second < keys.length; second++) {
    if (keys[second] < 0) continue;
    const end = starts[keys[second] + 1];
    // A common key says little.
    const weight = 1 / Math.sqrt(count + end - starts[keys[second]]);
    for (let member = starts[keys[second]]; member < end; member++) {
      const own = ownTurns[member];
      const isFlipped = (own ^ turns[second]) & 1;
      const turn = ((turns[second] >> 1) + (2 * isFlipped - 1) * (own >> 1)) & (TURN_BINS - 1);
      tally[2 * (TURN_BINS * firsts[member] + turn) + isFlipped] += weight;
    }
  }
  let best = 0;
  for (let cell = 1; cell < tally.length; cell++) if (tally[cell] > tally[best]) best = cell;
  return best;
}
