import { gatherRows, quantile, spreadIndices } from "../arrays.ts";
import { centroidOf, squaredDistanceTo, type Vec3 } from "../cloud/cloud.ts";
import { buildVoxelGrid, type VoxelGrid } from "../spatial/voxel-grid.ts";

/** How much surface a cloud has, from which every length follows. It is in terms of the cloud's `positions`. */
export interface Survey {
  readonly points: number;
  readonly center: Vec3;
  /** Nine tenths of the points lie within this distance of the centre. */
  readonly radius: number;
  /** Cubes of side `voxel` divide the cloud among about `cells`, and that number goes as side^−dimension. */
  readonly voxel: number;
  readonly cells: number;
  readonly dimension: number;
  /** The side at which cubes begin to hold several points. */
  readonly spacing: number;
  /** So few points that they are landmarks, and show no surface. */
  readonly isLandmarks: boolean;
}

const SAMPLE_SIZE = 3500;
/** Few enough for the sample to reach nearly all of them. */
const COUNTED_CELLS = 600;
/** Cubes as wide as the point spacing number about this share of the points. */
const CELLS_PER_POINT = 0.7;
/** Points farther than this many radii from the centre are strays, and do not move it. */
const STRAY_RADII = 3;
const MOST_SINGLES_PER_PAIR = 2.5;
const MOST_OUTLIER_CELLS = 0.6;
const MOST_LANDMARKS = 60;

export function surveyCloud(positions: Float32Array): Survey {
  const count = positions.length / 3;
  const drawn = gatherRows(positions, 3, scatteredIndices(count, SAMPLE_SIZE));
  const rough = locate(drawn);
  // Copies of a point add no surface: meshes repeat their vertices, and sensors write each miss as a zero.
  const sample = buildVoxelGrid(drawn, 1e-5 * rough.radius || 1e-30, rough.center).centroids;
  const { center, radius } = locate(sample);
  const mostCells = (CELLS_PER_POINT * count * sample.length) / drawn.length;
  const wanted = Math.min(COUNTED_CELLS, (CELLS_PER_POINT * sample.length) / 3);

  const unseen = 1 - drawn.length / positions.length;
  const cellsAt = (side: number): number => estimateCells(buildVoxelGrid(sample, side, center), unseen);
  let voxel = (4 * radius) / Math.sqrt(wanted) || 1;
  let cells = cellsAt(voxel);
  for (let round = 0; round < 8 && Math.abs(Math.log(cells / wanted)) > 0.25 && radius > 0; round++) {
    voxel *= Math.sqrt(cells / wanted);
    cells = cellsAt(voxel);
  }
  // A surface has dimension 2. A spinning scanner, whose points thin out with distance, gives less.
  const measured = Math.log2(cells / cellsAt(2 * voxel));
  const scaling = { voxel, cells, dimension: Math.min(2, Math.max(1.3, measured)) };
  return {
    points: count,
    center,
    radius,
    ...scaling,
    spacing: voxelForCells(scaling, mostCells),
    isLandmarks: sample.length <= 3 * MOST_LANDMARKS,
  };
}

/**
 * The cells of the whole cloud, from those of a sample that left out the share `unseen` of it. Cells that the sample
 * met once or twice tell how many it missed (Chao 1984), which is many where a scanner's points thin out. Far more
 * single points than pairs are outliers, which show no surface and do not count.
 */
function estimateCells({ count, cellOfPoint }: VoxelGrid, unseen: number): number {
  const hits = new Uint32Array(count);
  for (let point = 0; point < cellOfPoint.length; point++) hits[cellOfPoint[point]]++;
  const [once, twice] = [1, 2].map((times) => hits.filter((value) => value === times).length);
  const outliers = Math.min(Math.max(0, once - MOST_SINGLES_PER_PAIR * twice), MOST_OUTLIER_CELLS * count);
  const singles = Math.min(once - outliers, MOST_SINGLES_PER_PAIR * twice);
  return count - outliers + (unseen * singles * singles) / (2 * (twice + 1));
}

export function voxelForCells(
  { voxel, cells, dimension }: Pick<Survey, "voxel" | "cells" | "dimension">,
  wanted: number,
): number {
  return voxel * (cells / wanted) ** (1 / dimension);
}

/** One index from each of `limit` equal stretches. Even steps would pick the same few columns of a range image. */
function scatteredIndices(count: number, limit: number): Uint32Array {
  const indices = spreadIndices(count, limit);
  const stretch = count / indices.length;
  const goldenRatio = (Math.sqrt(5) - 1) / 2;
  for (let index = 0; index < indices.length && stretch >= 2; index++) {
    indices[index] = stretch * (index + ((index * goldenRatio) % 1));
  }
  return indices;
}

function locate(points: Float32Array): { center: Vec3; radius: number } {
  const few = gatherRows(points, 3, scatteredIndices(points.length / 3, 500));
  const indices = spreadIndices(few.length / 3, Infinity);
  const radiusAbout = (center: Vec3): number =>
    Math.sqrt(
      quantile(
        new Float32Array(indices).map((index) => squaredDistanceTo(few, index, center)),
        0.9,
      ),
    );
  const mean = centroidOf(few);
  // One far stray drags the mean a long way, but leaves the other points nearer to it than itself.
  const reach = STRAY_RADII * radiusAbout(mean);
  const center = centroidOf(
    gatherRows(
      few,
      3,
      indices.filter((index) => squaredDistanceTo(few, index, mean) <= reach * reach),
    ),
  );
  return { center, radius: radiusAbout(center) };
}
