import { concatenate, type Groups, groupByKey, membersOf } from "../../arrays.ts";
import { squaredDistanceTo, type Vec3 } from "../../cloud/cloud.ts";
import { LINKS_PER_POINT } from "../../features/normals.ts";
import type { Keypoints } from "../keypoints.ts";
import type { Candidate } from "../score.ts";

const SMOOTHING_ROUNDS = 8;
/** A stretch of surface belongs to a peak when this share of it votes for the peak. */
const LEAST_VOTING_SHARE = 0.15;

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
  private readonly points: Float32Array;
  private readonly isFree: Uint8Array;
  /** The keypoints that each is linked to, either way. */
  private readonly neighbours: Groups;
  /** The last gathering that came by each keypoint. */
  private readonly visits: Uint32Array;
  private visit = 0;

  constructor({ links, tree }: Pick<Keypoints, "links" | "tree">, isFree: Uint8Array) {
    this.points = tree.points;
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

  /** The connected stretches within reach of a centre that hold enough of its voters, in ascending order. */
  gather(voters: Uint32Array, center: Vec3, reach: number): Uint32Array {
    const { points, isFree, visits, neighbours } = this;
    const visit = ++this.visit;
    const enter = (keypoint: number): boolean => {
      if (!isFree[keypoint] || visits[keypoint] === visit) return false;
      visits[keypoint] = visit;
      return squaredDistanceTo(points, keypoint, center) < reach * reach;
    };
    const isVoter = new Set(voters);
    const stretches = Array.from(voters, (voter) => {
      const stretch = [voter].filter(enter);
      for (const from of stretch) for (const to of membersOf(neighbours, from)) if (enter(to)) stretch.push(to);
      const voting = stretch.filter((keypoint) => isVoter.has(keypoint)).length;
      return voting >= LEAST_VOTING_SHARE * stretch.length ? stretch : [];
    });
    return Uint32Array.from(stretches.flat()).sort();
  }

  take(region: Uint32Array): void {
    for (const keypoint of region) this.isFree[keypoint] = 0;
  }
}
