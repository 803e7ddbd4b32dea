import { type Cloud, scale } from "../../cloud/cloud.ts";
import { compose, IDENTITY, translation } from "../../cloud/rigid.ts";
import { type Context, stage } from "../../context.ts";
import { InputError } from "../../errors.ts";
import { counted } from "../../text.ts";
import { finishingVoxel, openingRequests } from "../opening.ts";
import { addSurfaces, createScan } from "../scan.ts";
import { ScanPair } from "../scan-pair.ts";
import { voxelForCells } from "../survey.ts";
import type { Merge, PlacedScan, RegistrationOptions, ScanLink } from "../types.ts";
import { findLinks } from "./find-links.ts";
import type { Link } from "./links.ts";
import { buildNetwork, impliedPose, residualOf } from "./network.ts";
import { relaxPoses } from "./pose-graph.ts";
import { sortOutLinks } from "./trust.ts";

const MOST_SCANS = 300;

export async function mergeScans(
  clouds: readonly Cloud[],
  { voxel, up }: Pick<RegistrationOptions, "voxel" | "up">,
  context: Context,
): Promise<Merge> {
  if (clouds.length === 0 || clouds.length > MOST_SCANS) {
    throw new InputError(`Merging takes 1 to ${MOST_SCANS} scans at a time, not ${clouds.length}.`);
  }
  const scans = clouds.map(createScan);
  // The scales suit the middle half of the scans by size, so that one odd scan does not set them.
  const bySize = [...scans].sort((a, b) => voxelForCells(a.survey, 1000) - voxelForCells(b.survey, 1000));
  const quarter = Math.floor(scans.length / 4);
  const typical = new ScanPair(bySize[quarter], bySize[scans.length - 1 - quarter]);
  await addSurfaces(scans, openingRequests(typical, voxel), stage(context, "Describing shapes", 0, 0.1));

  const links = await findLinks({ scans, sizes: typical.sizes, voxel, up }, context);
  const network = buildNetwork(scans.length, links);
  const { used, sure } = sortOutLinks(network, links, up);
  const poses = relaxPoses(network.poses, used, up);
  const isPlaced = (scan: number): boolean => network.groups[scan] === 0;

  const place = (scan: number): PlacedScan => {
    if (scan === 0) return { worldFromScan: IDENTITY, verdict: "aligned", reason: "It fixes the frame." };
    if (!isPlaced(scan)) {
      const isAlone = network.groups.filter((group) => group === network.groups[scan]).length === 1;
      const reason = isAlone
        ? "It fits no other scan."
        : "It fits other scans, but no chain of overlaps leads to the first.";
      return { worldFromScan: null, verdict: "failed", reason };
    }
    const worldFromScan = compose(
      translation(scans[0].center),
      poses[scan],
      translation(scale(scans[scan].center, -1)),
    );
    if (!sure.has(scan)) {
      return {
        worldFromScan,
        verdict: "uncertain",
        reason: "Its place rests on a link that is weak, ambiguous or contradicted. Check it by eye.",
      };
    }
    const own = used.filter(({ source, target }) => source === scan || target === scan);
    return { worldFromScan, verdict: "aligned", reason: `It agrees with ${counted(own.length, "other scan")}.` };
  };
  const report = (link: Link): ScanLink => ({
    source: link.source,
    target: link.target,
    verdict: link.verdict,
    overlap: link.contact.overlap,
    rmse: link.contact.rmse,
    used: used.includes(link),
    residual: isPlaced(link.source) && isPlaced(link.target) ? residualOf(link, impliedPose(poses, link)) : null,
  });
  return {
    scans: scans.map((_, scan) => place(scan)),
    links: links.map(report).sort((a, b) => a.target - b.target || a.source - b.source),
    settings: { voxel: finishingVoxel(typical, voxel) },
  };
}
