import type { Axis } from "../../cloud/cloud.ts";
import type { Link } from "./links.ts";
import { agreesWith, countTriangles, impliedPose, joinInOrder, type Network } from "./network.ts";
import { relaxPoses } from "./pose-graph.ts";

export interface SortedLinks {
  /** The links of the first scan's group that agree with each other. */
  readonly used: Link[];
  /** The scans that sure links join to the first. */
  readonly sure: Set<number>;
}

const SHARED_MISS_IN_VOXELS = 2;

export function sortOutLinks(
  { groups, poses, tree }: Network,
  links: readonly Link[],
  up: Axis | undefined,
): SortedLinks {
  const scanCount = groups.length;
  const placed = links.filter(({ source, target }) => groups[source] === 0 && groups[target] === 0);
  const used = placed.filter((link) => agreesWith(link, impliedPose(poses, link)));
  const triangles = countTriangles(scanCount, placed);
  // A long loop may miss by more than a link is allowed to. It is sound if all its links can share the miss.
  const contradicting: Link[] = [];
  for (const link of placed.filter((link) => link.verdict === "aligned" && !used.includes(link))) {
    const widened = [...used, link];
    const relaxed = relaxPoses(poses, widened, up);
    const closes = widened.every((other) => agreesWith(other, impliedPose(relaxed, other), SHARED_MISS_IN_VOXELS));
    (closes ? used : contradicting).push(link);
  }

  // Of the links on a loop that does not close, any may be the wrong one, unless it closes another loop.
  const isDisputed = (link: Link): boolean => {
    if (contradicting.length === 0) return false;
    if (!tree.includes(link)) return true;
    const { groups: sides } = joinInOrder(
      scanCount,
      tree.filter((other) => other !== link),
    );
    return contradicting.some(({ source, target }) => sides[source] !== sides[target]);
  };
  // A loop does not confirm an uncertain link: two scans of one place mislead a third in the same way.
  const isSure = (link: Link): boolean =>
    link.verdict === "aligned" && ((triangles.get(link) ?? 0) > 0 || !isDisputed(link));
  const { groups: sureGroups } = joinInOrder(scanCount, used.filter(isSure));
  return { used, sure: new Set([...groups.keys()].filter((scan) => sureGroups[scan] === 0)) };
}
