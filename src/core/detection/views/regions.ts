import { concatenate, type Groups, groupByKey, spreadIndices } from "../../arrays.ts";
import { squaredDistanceTo, type Vec3 } from "../../cloud/cloud.ts";
import { LINKS_PER_POINT } from "../../features/normals.ts";
import { type PointTree, slotsWithin } from "../../spatial/tree.ts";
import type { Keypoints } from "../keypoints.ts";
import type { Candidate } from "../score.ts";

const SMOOTHING_ROUNDS = 8;
/** A stretch of surface belongs to a peak when this share of it votes for the peak. */
const LEAST_VOTING_SHARE = 0.1;
/** A limb has at most this share of its body's keypoints, and starts within this share of the object's reach from it. */
const MOST_OF_LIMB = 0.3;
const LIMB_GAP_IN_REACHES = 0.13;
/** Limbs are looked for around so many evenly spread keypoints of a body. */
const LIMB_PROBES = 200;

/** Averages a value of each keypoint along the surface. */
export function smoothAlong(links: Uint32Array, values: Float32Array): Float32Array {
  let smoothed = values;
  for (let round = 0; round < SMOOTHING_ROUNDS; round++) {
    const sums = smoothed.slice();
    for (let link = 0; link < links.length; link++) sums[(link / LINKS_PER_POINT) | 0] += smoothed[links[link]];
    smoothed = sums.map((sum) => sum / (LINKS_PER_POINT + 1));
  }
  return smoothed;
}

/** The surface that no object has taken yet. */
export class FreeSurface {
  private readonly tree: PointTree;
  /** Neither taken nor plain. */
  private readonly isFree: Uint8Array;
  private readonly isTaken: Uint8Array;
  /** The keypoints that each is linked to, either way. */
  private readonly neighbours: Groups;
  /** The last gathering that came by each keypoint. */
  private readonly visits: Uint32Array;
  private visit = 0;

  constructor({ links, tree }: Pick<Keypoints, "links" | "tree">, isFree: Uint8Array) {
    this.tree = tree;
    this.isTaken = new Uint8Array(tree.count);
    this.isFree = isFree;
    this.visits = new Uint32Array(tree.count);
    const owners = links.map((_, link) => link / LINKS_PER_POINT);
    const others = concatenate([links, owners]);
    const { starts, members } = groupByKey(concatenate([owners, links]), tree.count);
    this.neighbours = { starts, members: members.map((link) => others[link]) };
  }

  /** The share of a peak's support that comes from it. */
  shareOf({ voters, support }: Candidate): number {
    const free = support.reduce((sum, worth, rank) => sum + worth * this.isFree[voters[rank]], 0);
    return free / support.reduce((sum, worth) => sum + worth, 0) || 0;
  }

  /** The keypoints that are connected to one through those that pass, and that this gathering has not come by yet. */
  private spread(start: number, passes: (keypoint: number) => boolean): number[] {
    const { visits, visit } = this;
    const { starts, members } = this.neighbours;
    const stretch: number[] = [];
    const enter = (keypoint: number): void => {
      if (visits[keypoint] === visit) return;
      visits[keypoint] = visit;
      if (passes(keypoint)) stretch.push(keypoint);
    };
    enter(start);
    for (const from of stretch) for (let link = starts[from]; link < starts[from + 1]; link++) enter(members[link]);
    return stretch;
  }

  /** The connected stretches within reach of a centre that hold enough of its voters, in ascending order. */
  gather(voters: Uint32Array, center: Vec3, reach: number): Uint32Array {
    this.visit++;
    const passes = (keypoint: number): boolean =>
      this.isFree[keypoint] === 1 && squaredDistanceTo(this.tree.points, keypoint, center) < reach * reach;
    const isVoter = new Set(voters);
    const stretches = Array.from(voters, (voter) => this.spread(voter, passes)).filter(
      (stretch) => stretch.filter((keypoint) => isVoter.has(keypoint)).length >= LEAST_VOTING_SHARE * stretch.length,
    );
    return Uint32Array.from(stretches.flat()).sort();
  }

  /** Adds the small stretches beside a body that end within its reach. A leg looks like a plain rod, or is cut off by a shadow. */
  addLimbs(body: Uint32Array, center: Vec3, reach: number): Uint32Array {
    const { tree, isTaken } = this;
    this.visit++;
    for (const keypoint of body) this.visits[keypoint] = this.visit;
    const limbs: number[][] = [];
    for (const probe of spreadIndices(body.length, LIMB_PROBES)) {
      const [x, y, z] = tree.points.subarray(3 * body[probe], 3 * body[probe] + 3);
      for (const start of slotsWithin(tree, [x, y, z], LIMB_GAP_IN_REACHES * reach)) {
        if (this.visits[start] === this.visit) continue;
        let goesOn = false;
        const limb = this.spread(start, (keypoint) => {
          if (isTaken[keypoint]) return false;
          const isWithin = squaredDistanceTo(tree.points, keypoint, center) < reach * reach;
          goesOn ||= !isWithin;
          return isWithin;
        });
        if (!goesOn && limb.length < MOST_OF_LIMB * body.length) limbs.push(limb);
      }
    }
    return concatenate([body, Uint32Array.from(limbs.flat())]).sort();
  }

  take(region: Uint32Array): void {
    for (const keypoint of region) {
      this.isFree[keypoint] = 0;
      this.isTaken[keypoint] = 1;
    }
  }
}
