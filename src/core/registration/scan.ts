import { requireAnalysable } from "../cloud/checks.ts";
import { add, type Cloud, type Vec3 } from "../cloud/cloud.ts";
import { type Context, defineStep } from "../context.ts";
import { type DescribedSurface, describeSurface } from "./descriptor.ts";
import { buildSurface, type Surface, withoutStrays } from "./surface.ts";
import { type Survey, surveyCloud } from "./survey.ts";

/** A cloud as registration sees it. Its surfaces and poses are *local*: about `center`, to keep their digits. */
export interface Scan {
  readonly positions: Float32Array;
  readonly survey: Survey;
  /** In file coordinates. */
  readonly center: Vec3;
  /** Those built so far. */
  readonly surfaces: (Surface | DescribedSurface)[];
}

export interface SurfaceRequest {
  readonly voxel: number;
  readonly isDescribed: boolean;
}

export const LEAST_POINTS = 3;
/** A surface can stand in for the cloud when a coarser one is built, if its voxel is this many times smaller. */
const FINER_BY = 1.8;
/** Below this many points in all, building takes no longer than compiling. */
const BRIEF_POINTS = 300_000;

export function createScan(cloud: Cloud): Scan {
  requireAnalysable(cloud, LEAST_POINTS);
  const survey = surveyCloud(cloud.positions);
  return { positions: cloud.positions, survey, center: add(cloud.origin, survey.center), surfaces: [] };
}

export function findSurface({ surfaces }: Scan, { voxel, isDescribed }: SurfaceRequest): Surface | undefined {
  return surfaces.find((surface) => surface.voxel === voxel && (!isDescribed || "descriptors" in surface));
}

const surfacesStep = defineStep(
  "scan-surfaces",
  ({ scans, requests }: { scans: Scan[]; requests: readonly SurfaceRequest[] }, index): Surface[] => {
    const { positions, survey } = scans[index];
    const surfaces = [...scans[index].surfaces];
    const known = surfaces.length;
    for (const request of requests) {
      if (findSurface({ ...scans[index], surfaces }, request)) continue;
      const finer = surfaces.filter(({ voxel }) => FINER_BY * voxel <= request.voxel).at(-1);
      const surface = finer
        ? buildSurface(withoutStrays(finer), [0, 0, 0], request.voxel)
        : buildSurface(positions, survey.center, request.voxel);
      surfaces.push(request.isDescribed ? describeSurface(surface) : surface);
    }
    return surfaces.slice(known);
  },
);

/** Gives each scan the surfaces that it lacks. Ask for finer ones first. */
export async function addSurfaces(
  scans: readonly Scan[],
  requests: readonly SurfaceRequest[],
  context: Context,
): Promise<void> {
  const lacking = scans.filter((scan) => requests.some((request) => !findSurface(scan, request)));
  const isBrief = lacking.reduce((points, scan) => points + scan.positions.length / 3, 0) < BRIEF_POINTS;
  const built = await context.map(
    surfacesStep,
    { scans: lacking, requests },
    { count: lacking.length, size: 1, isBrief },
  );
  for (const [index, scan] of lacking.entries()) scan.surfaces.push(...built[index]);
}
