import { gatherRows, scatterRows } from "../arrays.ts";
import { requireAnalysable } from "../cloud/checks.ts";
import { type Cloud, type Field, subtract, type Vec3 } from "../cloud/cloud.ts";
import { NORMAL_FIELDS } from "../cloud/pose.ts";
import { thinCloud } from "../cloud/thin.ts";
import { type Context, stage } from "../context.ts";
import { InputError } from "../errors.ts";
import { buildTreeWithoutHeaps, type TreeWithoutHeaps } from "../spatial/heaps.ts";
import { radiusForNeighbours, requireAffordableRadius } from "../spatial/spacing.ts";
import type { PointTree } from "../spatial/tree.ts";
import { rounded } from "../text.ts";
import { computeFpfh, FPFH_LENGTH } from "./fpfh.ts";
import { estimateNormals, type SurfaceNormals } from "./normals.ts";
import { orientOutwards, orientTowards } from "./orientation.ts";
import { fillSparseNormals } from "./sparse-normals.ts";
import { computeSpinImages, SPIN_LENGTH } from "./spin-image.ts";

const DESCRIPTOR_FIELDS = {
  fpfh: { name: "fpfh", width: FPFH_LENGTH },
  spin: { name: "spin", width: SPIN_LENGTH },
  "enhanced-spin": { name: "spin_angular", width: SPIN_LENGTH },
};

export interface NormalOptions {
  readonly normalRadius?: number;
  /** `up` faces +Z, as suits terrain. */
  readonly orient: "auto" | "viewpoint" | "up";
}

export interface FeatureOptions extends NormalOptions {
  readonly descriptor: keyof typeof DESCRIPTOR_FIELDS;
  readonly voxel: number;
  readonly featureRadius?: number;
}

export interface PointFeatures {
  /** The cloud with `normal_x`, `normal_y`, `normal_z`, `curvature` and the descriptor in place of any that it had. */
  readonly cloud: Cloud;
  readonly settings: Required<FeatureOptions>;
  /** Points with too few neighbours. Their values are NaN. */
  readonly invalid: number;
}

/** A plane fit needs three points, and says nothing about them. */
export const LEAST_POINTS = 4;
/** The default normal radius gives three points in four at least this many neighbours. */
export const NORMAL_NEIGHBOURS = 16;
const FEATURE_RADIUS_IN_NORMAL_RADII = 2;
/** A sensor so high that only a normal's z decides which way it faces. */
const OVERHEAD: Vec3 = [0, 0, 1e30];

function defaultNormalRadius(cloud: Cloud, tree: PointTree): number {
  const radius = radiusForNeighbours(tree, Math.min(NORMAL_NEIGHBOURS, Math.ceil(tree.count / 2)), 0.75);
  if (radius === null) throw new InputError(`${cloud.name}: it has too few distinct points to fit a surface to.`);
  // Clear of the exact neighbour distances of a regular grid, where rounding would decide who is inside.
  return 1.01 * radius;
}

export interface Radii {
  readonly normalRadius: number;
  readonly featureRadius: number;
}

/** A normal radius, and the feature radius that goes with it by default. */
export function radiiFrom(normalRadius: number): Radii {
  return { normalRadius, featureRadius: FEATURE_RADIUS_IN_NORMAL_RADII * normalRadius };
}

export function automaticRadii(cloud: Cloud): Radii {
  requireAnalysable(cloud, LEAST_POINTS);
  return radiiFrom(defaultNormalRadius(cloud, buildTreeWithoutHeaps(cloud.positions).tree));
}

function tooSmall(cloud: Cloud, tree: PointTree, what: string, radius: number, factor: number): InputError {
  const suggestion = rounded(factor * defaultNormalRadius(cloud, tree), 2);
  return new InputError(
    `${cloud.name}: no point has enough neighbours within the ${what} of ${radius}. Try ${suggestion}, or leave it automatic.`,
  );
}

async function orientedNormals(
  cloud: Cloud,
  tree: PointTree,
  options: NormalOptions,
  context: Context,
  complete?: (surface: SurfaceNormals) => Promise<unknown>,
): Promise<SurfaceNormals & { radius: number }> {
  const radius = options.normalRadius ?? defaultNormalRadius(cloud, tree);
  requireAffordableRadius(cloud.name, tree, radius);
  const surface = await estimateNormals(tree, radius, context);
  if (surface.curvatures.every(Number.isNaN)) throw tooSmall(cloud, tree, "normal radius", radius, 1);
  await complete?.(surface);
  const sensor = options.orient === "up" ? OVERHEAD : subtract(cloud.viewpoint.position, cloud.origin);
  if (options.orient === "auto") orientOutwards(tree.points, surface, sensor);
  else orientTowards(tree.points, surface.normals, sensor);
  return { ...surface, radius };
}

/** x, y, z of every point's unit normal, in the cloud's order; NaN where a point has too few neighbours. */
export async function computeNormals(
  cloud: Cloud,
  options: NormalOptions,
  context: Context,
): Promise<{ normals: Float32Array; normalRadius: number }> {
  requireAnalysable(cloud, LEAST_POINTS);
  const fitting = stage(context, "Fitting normals", 0, 1);
  const index = buildTreeWithoutHeaps(cloud.positions);
  const { normals, radius } = await orientedNormals(cloud, index.tree, options, fitting);
  return { normals: inCloudOrder([normals], 3, index), normalRadius: radius };
}

/**
 * The cloud with `normal_x`, `normal_y`, `normal_z` and `curvature` in place of any that it had. Every point gets them:
 * `sparse` counts those that had too few neighbours within the radius, and were fitted to their nearest instead.
 */
export async function addNormals(
  cloud: Cloud,
  options: NormalOptions,
  context: Context,
): Promise<{ cloud: Cloud; sparse: number; settings: Required<NormalOptions> }> {
  requireAnalysable(cloud, LEAST_POINTS);
  const fitting = stage(context, "Fitting normals", 0, 0.8);
  const index = buildTreeWithoutHeaps(cloud.positions);
  let sparse = 0;
  const surface = await orientedNormals(cloud, index.tree, options, fitting, async (fitted) => {
    sparse = await fillSparseNormals(index.tree, fitted, stage(context, "Fitting sparse points", 0.8, 1));
  });
  const settings = { normalRadius: surface.radius, orient: options.orient };
  return { cloud: withFields(cloud, surfaceFields(surface, index)), sparse, settings };
}

/** Thins the cloud when `voxel` is above zero, and adds normals, curvature and a descriptor under PCL's field names. */
export async function computeFeatures(input: Cloud, options: FeatureOptions, context: Context): Promise<PointFeatures> {
  const fitting = stage(context, "Fitting normals", 0, 0.3);
  const cloud = options.voxel > 0 ? thinCloud(input, options.voxel) : input;
  requireAnalysable(cloud.count < LEAST_POINTS ? input : cloud, LEAST_POINTS);
  if (cloud.count < LEAST_POINTS) {
    throw new InputError(
      `${cloud.name}: a voxel of ${options.voxel} leaves only ${cloud.count} of its points. Use a smaller one.`,
    );
  }
  const index = buildTreeWithoutHeaps(cloud.positions);
  const { tree } = index;
  const surface = await orientedNormals(cloud, tree, options, fitting);
  const { normals, radius: normalRadius } = surface;
  const featureRadius = options.featureRadius ?? radiiFrom(normalRadius).featureRadius;
  requireAffordableRadius(cloud.name, tree, featureRadius);
  const describing = stage(context, "Describing shapes", 0.3, 1);
  const { descriptor } = options;
  const { name, width } = DESCRIPTOR_FIELDS[descriptor];
  const parts = await (descriptor === "fpfh"
    ? computeFpfh(tree, normals, featureRadius, describing)
    : computeSpinImages(
        { tree, normals, support: featureRadius, isEnhanced: descriptor === "enhanced-spin" },
        describing,
      ));
  const values = inCloudOrder(parts, width, index);

  let invalid = 0;
  for (let at = 0; at < values.length; at += width) if (Number.isNaN(values[at])) invalid++;
  if (invalid === cloud.count)
    throw tooSmall(cloud, tree, "feature radius", featureRadius, FEATURE_RADIUS_IN_NORMAL_RADII);

  const added = [...surfaceFields(surface, index), { name, width, values }];
  const settings = { descriptor, voxel: options.voxel, normalRadius, featureRadius, orient: options.orient };
  return { cloud: withFields(cloud, added), settings, invalid };
}

function surfaceFields({ normals, curvatures }: SurfaceNormals, index: TreeWithoutHeaps): Field[] {
  return [
    ...NORMAL_FIELDS.map((name, axis) => ({
      name,
      width: 1,
      values: inCloudOrder([componentOf(normals, axis)], 1, index),
    })),
    { name: "curvature", width: 1, values: inCloudOrder([curvatures], 1, index) },
  ];
}

function withFields(cloud: Cloud, added: readonly Field[]): Cloud {
  const kept = cloud.fields.filter((field) => !added.some(({ name }) => name === field.name.toLowerCase()));
  return { ...cloud, fields: [...kept, ...added] };
}

/** A row for each of the cloud's points, from rows in the slot order of its tree. */
function inCloudOrder(parts: Float32Array[], width: number, { tree, keptOfPoint }: TreeWithoutHeaps): Float32Array {
  const rows = scatterRows(parts, width, tree.order);
  return keptOfPoint ? gatherRows(rows, width, keptOfPoint) : rows;
}

function componentOf(vectors: Float32Array, axis: number): Float32Array {
  const component = new Float32Array(vectors.length / 3);
  for (let row = 0; row < component.length; row++) component[row] = vectors[3 * row + axis];
  return component;
}
