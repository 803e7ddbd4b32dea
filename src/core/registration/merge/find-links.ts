import { subtract } from "../../cloud/cloud.ts";
import { translation } from "../../cloud/rigid.ts";
import { type Context, stage } from "../../context.ts";
import { alignLinks, type Link, type LinkRequest, type ScanSet } from "./links.ts";
import { buildNetwork, impliedPose, joinInOrder } from "./network.ts";

/** Scans that are this near in the list are always tried with each other, so that small sets have all their loops. */
const NEIGHBOURS = 11;
/** A group of scans that nothing joins gets a thorough try with this many of its most promising partners. */
const THOROUGH_TRIES = 4;
/** Placed scans are tried with this many of their nearest ones, to close loops that the list's order does not show. */
const NEAREST = 6;

/** Aligns pairs until the scans are joined or cannot be. The number of pairs grows as the scans do, if they join. */
export async function findLinks(set: ScanSet, context: Context): Promise<Link[]> {
  const { scans } = set;
  const found = new Map<string, Link>();
  const keyOf = ({ source, target }: Pick<Link, "source" | "target">): string => `${source} ${target}`;
  const run = async (requests: LinkRequest[], during: Context): Promise<void> => {
    for (const link of await alignLinks(set, requests, during)) found.set(keyOf(link), link);
  };
  const aligned = (): Link[] => [...found.values()].filter(({ verdict }) => verdict === "aligned");
  const asFiled = (source: number, target: number, isThorough: boolean): LinkRequest => {
    return { source, target, isThorough, start: translation(subtract(scans[source].center, scans[target].center)) };
  };
  const pairsApart = (offset: number): LinkRequest[] =>
    scans.slice(offset).map((_, target) => asFiled(target + offset, target, false));

  const neighbours = Array.from({ length: NEIGHBOURS }, (_, index) => pairsApart(index + 1)).flat();
  await run(neighbours, stage(context, "Aligning pairs", 0.1, 0.6));
  for (let offset = NEIGHBOURS + 1; offset < scans.length; offset++) {
    const { groups } = joinInOrder(scans.length, aligned());
    const apart = pairsApart(offset).filter(({ source, target }) => groups[source] !== groups[target]);
    await run(apart, stage(context, "Aligning pairs", 0.6, 0.6));
  }

  const retried = new Set<string>();
  for (let round = 0; round < THOROUGH_TRIES; round++) {
    const { groups } = joinInOrder(scans.length, aligned());
    const open = [...found.values()]
      .filter((link) => groups[link.source] !== groups[link.target] && !retried.has(keyOf(link)))
      .sort((a, b) => b.confidence - a.confidence);
    const bestOfGroups = groups.flatMap(
      (group) => open.find(({ source, target }) => groups[source] === group || groups[target] === group) ?? [],
    );
    const requests = [...new Set(bestOfGroups)].map(({ source, target }) => asFiled(source, target, true));
    for (const request of requests) retried.add(keyOf(request));
    const from = 0.6 + (0.3 * round) / THOROUGH_TRIES;
    await run(requests, stage(context, "Searching harder", from, from + 0.3 / THOROUGH_TRIES));
  }

  const { groups, poses } = buildNetwork(scans.length, aligned());
  const closing = new Map<string, LinkRequest>();
  for (const scan of scans.keys()) {
    const distanceTo = (other: number): number =>
      Math.hypot(...[0, 1, 2].map((axis) => poses[scan][axis][3] - poses[other][axis][3]));
    const others = [...scans.keys()].filter((other) => other !== scan && groups[other] === groups[scan]);
    for (const other of others.sort((a, b) => distanceTo(a) - distanceTo(b)).slice(0, NEAREST)) {
      const ends = { source: Math.max(scan, other), target: Math.min(scan, other) };
      if (!found.has(keyOf(ends)))
        closing.set(keyOf(ends), { ...ends, start: impliedPose(poses, ends), isThorough: false });
    }
  }
  await run([...closing.values()], stage(context, "Closing loops", 0.9, 1));
  return [...found.values()].filter(({ verdict }) => verdict !== "failed");
}
