import { type Pose, transformPoint } from "../../cloud/pose.ts";
import { compose, IDENTITY, invert, poseDifference } from "../../cloud/rigid.ts";
import type { Link } from "./links.ts";

/** Scans that links join. Each is placed in the local frame of the lowest-numbered scan of its group. */
export interface Network {
  readonly groups: readonly number[];
  readonly poses: readonly Pose[];
  /** The links that placed the scans. They form no loop. */
  readonly tree: readonly Link[];
}

/** Errors add up along a chain of links, so a loop may miss by this many voxels and still close. */
const CLOSING_IN_VOXELS = 4;

/** How far a link's own pose is from another pose of its pair, at the overlap. */
export function residualOf({ pose, contact }: Link, other: Pose): { degrees: number; distance: number } {
  return poseDifference(pose, other, transformPoint(invert(pose), contact.center));
}

export function agreesWith(link: Link, other: Pose, withinVoxels = CLOSING_IN_VOXELS): boolean {
  const { degrees, distance } = residualOf(link, other);
  return distance + ((degrees * Math.PI) / 180) * link.contact.extent < withinVoxels * link.voxel;
}

/** The pose that the placed scans imply for a link's pair. */
export function impliedPose(poses: readonly Pose[], { source, target }: Pick<Link, "source" | "target">): Pose {
  return compose(invert(poses[target]), poses[source]);
}

/** For each link, how many loops of three links it closes. A wrong link seldom closes any. */
export function countTriangles(scanCount: number, links: readonly Link[]): Map<Link, number> {
  /** `into[a].get(b)` is the pose that takes scan b into scan a's frame. */
  const into = Array.from({ length: scanCount }, () => new Map<number, Pose>());
  for (const { source, target, pose } of links) {
    into[target].set(source, pose);
    into[source].set(target, invert(pose));
  }
  return new Map(
    links.map((link) => {
      const closing = [...into[link.target]].filter(([third, targetFromThird]) => {
        const thirdFromSource = into[third].get(link.source);
        return thirdFromSource && agreesWith(link, compose(targetFromThird, thirdFromSource));
      });
      return [link, closing.length];
    }),
  );
}

/** Joins scans by the links in the given order, leaving out those that would close a loop (Kruskal 1956). */
export function joinInOrder(scanCount: number, links: readonly Link[]): Network {
  const groups = Array.from({ length: scanCount }, (_, scan) => scan);
  const poses = groups.map(() => IDENTITY);
  const tree: Link[] = [];
  for (const link of links) {
    const [ofSource, ofTarget] = [groups[link.source], groups[link.target]];
    if (ofSource === ofTarget) continue;
    const targetsFromSources = compose(poses[link.target], link.pose, invert(poses[link.source]));
    const [moving, staying, motion] =
      ofSource > ofTarget ? [ofSource, ofTarget, targetsFromSources] : [ofTarget, ofSource, invert(targetsFromSources)];
    for (let scan = 0; scan < scanCount; scan++) {
      if (groups[scan] !== moving) continue;
      groups[scan] = staying;
      poses[scan] = compose(motion, poses[scan]);
    }
    tree.push(link);
  }
  return { groups, poses, tree };
}

/**
 * Joins scans by their surest links: aligned before uncertain, then by the loops they close, then by confidence. A
 * faint link joins nothing unless it closes a loop.
 */
export function buildNetwork(scanCount: number, links: readonly Link[]): Network {
  const triangles = countTriangles(scanCount, links);
  const rank = (link: Link): number => 3 * Number(link.verdict === "aligned") + Math.min(2, triangles.get(link) ?? 0);
  return joinInOrder(
    scanCount,
    links
      .filter((link) => !link.isFaint || triangles.get(link))
      .sort((a, b) => rank(b) - rank(a) || b.confidence - a.confidence),
  );
}
