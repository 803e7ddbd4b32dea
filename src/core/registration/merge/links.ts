import type { Axis } from "../../cloud/cloud.ts";
import type { Pose } from "../../cloud/pose.ts";
import { type Context, defineStep, serialContext } from "../../context.ts";
import { FURTHER_EFFORTS, searchUntilSure } from "../auto.ts";
import type { Contact } from "../contact.ts";
import { settle } from "../local.ts";
import { beginSearch, finishingVoxel } from "../opening.ts";
import type { Scan } from "../scan.ts";
import { ScanPair } from "../scan-pair.ts";
import type { Survey } from "../survey.ts";
import type { Verdict } from "../types.ts";
import { confidenceOf, isPlausible, judge } from "../verdict.ts";

/** The result of aligning two of the scans. Its pose and contact are local. */
export interface Link {
  readonly source: number;
  readonly target: number;
  readonly pose: Pose;
  readonly contact: Contact;
  readonly verdict: Verdict;
  readonly confidence: number;
  /** Unrelated clouds sometimes fit as well. */
  readonly isFaint: boolean;
  /** The length by which the contact was measured. */
  readonly voxel: number;
}

export interface LinkRequest {
  readonly source: number;
  readonly target: number;
  readonly start: Pose;
  /** Whether to go past the first effort. */
  readonly isThorough: boolean;
}

export interface ScanSet {
  readonly scans: readonly Scan[];
  /** All pairs take their scales from these. */
  readonly sizes: readonly [Survey, Survey];
  readonly voxel: number | undefined;
  readonly up: Axis | undefined;
}

const linkStep = defineStep(
  "link-scans",
  async ({ set, requests }: { set: ScanSet; requests: readonly LinkRequest[] }, index): Promise<Link> => {
    const { source, target, start, isThorough } = requests[index];
    // Surfaces that this pair adds stay its own, so that no result depends on which pairs a thread had before.
    const [from, to] = [source, target].map((scan) => ({
      ...set.scans[scan],
      surfaces: [...set.scans[scan].surfaces],
    }));
    const pair = new ScanPair(from, to, set.sizes);
    const context = serialContext();
    const search = await beginSearch(pair, set, context);
    let { pose } = await searchUntilSure(search, start, isThorough ? FURTHER_EFFORTS : [], context);
    let judgement = judge(search, pose);
    if (judgement.verdict !== "failed") {
      pose =
        (await settle({ search, voxel: finishingVoxel(pair, set.voxel) }, pose, "generalised", context)).at(-1) ?? pose;
      judgement = judge(search, pose);
    }
    const { verdict, judged } = judgement;
    const { voxel } = search.surfaces.target;
    return {
      source,
      target,
      pose,
      contact: judged.contact,
      verdict,
      confidence: confidenceOf(judged),
      isFaint: !isPlausible(judged),
      voxel,
    };
  },
);

export function alignLinks(set: ScanSet, requests: readonly LinkRequest[], context: Context): Promise<Link[]> {
  return context.map(linkStep, { set, requests }, { count: requests.length, size: 1 });
}
