import { scale } from "../cloud/cloud.ts";
import type { Pose } from "../cloud/pose.ts";
import { compose, translation } from "../cloud/rigid.ts";
import type { Context } from "../context.ts";
import type { DescribedSurface } from "./descriptor.ts";
import { addSurfaces, findSurface, type Scan, type SurfaceRequest } from "./scan.ts";
import type { Sides, Surface } from "./surface.ts";
import { type Survey, voxelForCells } from "./survey.ts";

/** The smaller cloud keeps at least 1 / 1.4² of the cells that were asked for. */
const COARSEST_OVER_SMALLER = 1.4;
/** The larger cloud gets at most this many times as many, and this many in all, which bounds the time. */
const MOST_CELLS_OVER_WANTED = 30;
const MOST_CELLS = 80_000;
/** Landmarks must stay apart, and may be off by about a voxel. */
const LANDMARK_VOXEL_IN_RADII = 0.02;

/** Two scans, thinned alike to whatever scale is asked for. */
export class ScanPair implements Sides<Scan> {
  readonly source: Scan;
  readonly target: Scan;
  readonly sizes: readonly [Survey, Survey];

  /** Scales follow from `sizes`. Many pairs can share their surfaces by sharing those. */
  constructor(source: Scan, target: Scan, sizes: readonly [Survey, Survey] = [source.survey, target.survey]) {
    this.source = source;
    this.target = target;
    this.sizes = sizes;
  }

  get isLandmarks(): boolean {
    return this.source.survey.isLandmarks || this.target.survey.isLandmarks;
  }

  /** The sparser cloud's spacing. Finer voxels would only thin the denser cloud less, and so make the two unlike. */
  get finestVoxel(): number {
    const surveys = [this.source.survey, this.target.survey];
    return Math.max(
      ...surveys.map((survey) => (survey.isLandmarks ? LANDMARK_VOXEL_IN_RADII * survey.radius : survey.spacing)),
    );
  }

  /** The voxel that leaves each cloud about so many cells. */
  voxelFor(cells: number): number {
    if (this.isLandmarks) return this.finestVoxel;
    const [first, second] = this.sizes.map((survey) => voxelForCells(survey, cells));
    return Math.max(
      Math.min(Math.sqrt(first * second), COARSEST_OVER_SMALLER * Math.min(first, second)),
      ...[this.source, this.target].map(({ survey }) =>
        voxelForCells(survey, Math.min(MOST_CELLS, MOST_CELLS_OVER_WANTED * cells)),
      ),
      this.finestVoxel,
    );
  }

  async prepare(requests: readonly SurfaceRequest[], context: Context): Promise<void> {
    await addSurfaces([this.source, this.target], requests, context);
  }

  async surfaces(voxel: number, context: Context): Promise<Sides<Surface>> {
    return this.find({ voxel, isDescribed: false }, context);
  }

  async describedSurfaces(voxel: number, context: Context): Promise<Sides<DescribedSurface>> {
    return (await this.find({ voxel, isDescribed: true }, context)) as Sides<DescribedSurface>;
  }

  toFilePose(local: Pose): Pose {
    return compose(translation(this.target.center), local, translation(scale(this.source.center, -1)));
  }

  toLocalPose(inFiles: Pose): Pose {
    return compose(translation(scale(this.target.center, -1)), inFiles, translation(this.source.center));
  }

  private async find(request: SurfaceRequest, context: Context): Promise<Sides<Surface>> {
    await this.prepare([request], context);
    return {
      source: findSurface(this.source, request) as Surface,
      target: findSurface(this.target, request) as Surface,
    };
  }
}
