import { gatherRows, scatterRows } from "../arrays.ts";
import { requireAnalysable } from "../cloud/checks.ts";
import { type Cloud, squaredDistanceBetween, subtract, type Vec3, vectorAt } from "../cloud/cloud.ts";
import { indicesWhere } from "../cloud/subset.ts";
import { type Context, stage } from "../context.ts";
import { UsageError } from "../errors.ts";
import { buildTreeWithoutHeaps } from "../spatial/heaps.ts";
import { requireAffordableRadius } from "../spatial/spacing.ts";
import { rounded } from "../text.ts";
import { computeFpfh, FPFH_LENGTH } from "./fpfh.ts";
import { estimateNormals } from "./normals.ts";
import { orientOutwards, orientTowards } from "./orientation.ts";
import { automaticRadii, computeNormals, LEAST_POINTS, NORMAL_NEIGHBOURS, radiiFrom } from "./point-features.ts";

export interface InspectOptions {
  readonly normalRadius?: number;
  readonly featureRadius?: number;
  /** `auto` and `viewpoint` are those of `computeFeatures`. `nearby` does as `auto`, but sees only the neighbourhood. */
  readonly orient?: "auto" | "viewpoint" | "nearby";
}

export interface InspectedPoint {
  readonly cloud: Cloud;
  readonly index: number;
  /** From an earlier inspection of this cloud with the same normal radius. */
  readonly cloudNormals?: Float32Array;
}

export interface Inspection {
  /** Null, as is the curvature, with fewer than two neighbours. */
  readonly normal: Vec3 | null;
  readonly curvature: number | null;
  /** Null without a normal, or without a neighbour that has one. */
  readonly fpfh: Float32Array | null;
  /** The indices of the other points within each radius. */
  readonly normalNeighbours: Uint32Array;
  readonly featureNeighbours: Uint32Array;
  /** Where there is no normal or histogram: a radius that gives this point enough neighbours. */
  readonly suggestedRadius: number | null;
  /** Of all points, where they had to be computed. Pass them on to spare the next inspection that work. */
  readonly cloudNormals?: Float32Array;
  readonly settings: Required<InspectOptions>;
}

/** Only the whole surface tells its outside. Up to this size that takes about a second, and is done by default. */
export const MOST_POINTS_ORIENTED_WHOLE = 1_000_000;
/** Clear of the rounding of distances at the rim. */
const RIM_MARGIN = 1.01;

/** One point's values as `computeFeatures` gives them, from the points that they depend on. */
export async function inspectPoint(
  point: InspectedPoint,
  options: InspectOptions,
  context: Context,
): Promise<Inspection> {
  const { cloud, index } = point;
  requireAnalysable(cloud, LEAST_POINTS);
  if (!Number.isInteger(index) || index < 0 || index >= cloud.count) {
    throw new UsageError(`${cloud.name}: it has no point ${index}.`);
  }
  const { normalRadius, featureRadius: usual } = radiiFrom(options.normalRadius ?? automaticRadii(cloud).normalRadius);
  const { featureRadius = usual, orient = cloud.count > MOST_POINTS_ORIENTED_WHOLE ? "nearby" : "auto" } = options;
  const squaredDistanceTo = (other: number): number =>
    squaredDistanceBetween(cloud.positions, other, cloud.positions, index);

  // The histogram blends those of the neighbours, which pair the normals of theirs, which are fitted to theirs.
  const squaredReach = (RIM_MARGIN * (2 * featureRadius + normalRadius)) ** 2;
  const near = indicesWhere(cloud.count, (other) => squaredDistanceTo(other) < squaredReach);
  const { tree, keptOfPoint } = buildTreeWithoutHeaps(gatherRows(cloud.positions, 3, near));
  requireAffordableRadius(cloud.name, tree, Math.max(normalRadius, featureRadius));
  const pointOfKept = new Uint32Array(tree.count);
  for (const [at, other] of near.entries()) pointOfKept[keptOfPoint?.[at] ?? at] = other;
  const kept = keptOfPoint?.[near.indexOf(index)] ?? near.indexOf(index);
  const slot = tree.order.indexOf(kept);

  const surface = await estimateNormals(tree, normalRadius, stage(context, "Fitting normals", 0, 0.1));
  const hasNormal = !Number.isNaN(surface.curvatures[slot]);
  let { normals } = surface;
  let cloudNormals: Float32Array | undefined;
  const sensor = subtract(cloud.viewpoint.position, cloud.origin);
  if (orient === "viewpoint") orientTowards(tree.points, normals, sensor);
  if (orient === "nearby") orientOutwards(tree.points, surface, sensor);
  if (orient === "auto" && hasNormal) {
    const orienting = stage(context, "Finding the outside", 0.1, 0.9);
    if (!point.cloudNormals) cloudNormals = (await computeNormals(cloud, { normalRadius, orient }, orienting)).normals;
    normals = gatherRows(
      (point.cloudNormals ?? cloudNormals) as Float32Array,
      3,
      gatherRows(pointOfKept, 1, tree.order),
    );
  }
  const histograms = await computeFpfh(tree, normals, featureRadius, stage(context, "Describing shapes", 0.9, 1));
  const fpfh = scatterRows(histograms, FPFH_LENGTH, tree.order).slice(FPFH_LENGTH * kept, FPFH_LENGTH * (kept + 1));
  const hasFpfh = !Number.isNaN(fpfh[0]);
  const within = (radius: number): Uint32Array =>
    near.filter((other) => other !== index && squaredDistanceTo(other) < radius * radius);
  return {
    normal: hasNormal ? vectorAt(normals, slot) : null,
    curvature: hasNormal ? surface.curvatures[slot] : null,
    fpfh: hasFpfh ? fpfh : null,
    normalNeighbours: within(normalRadius),
    featureNeighbours: within(featureRadius),
    suggestedRadius: hasFpfh ? null : radiusWithNeighbours(cloud.count, squaredDistanceTo),
    cloudNormals,
    settings: { normalRadius, featureRadius, orient },
  };
}

/** A round radius that takes in as many of a point's neighbours as the default one does of most points'. */
function radiusWithNeighbours(count: number, squaredDistanceTo: (other: number) => number): number {
  const nearest: number[] = [];
  for (let other = 0; other < count; other++) {
    const squared = squaredDistanceTo(other);
    if (squared === 0 || squared >= (nearest[NORMAL_NEIGHBOURS - 1] ?? Infinity)) continue;
    nearest.splice(nearest.findLastIndex((nearer) => nearer < squared) + 1, 0, squared);
    nearest.length = Math.min(nearest.length, NORMAL_NEIGHBOURS);
  }
  // Rounding to two digits takes off at most a twentieth.
  return rounded(1.06 * Math.sqrt(nearest[nearest.length - 1]), 2);
}
