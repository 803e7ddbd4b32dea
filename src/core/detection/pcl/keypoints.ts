import { concatenate, gatherRows, invertOrder, spreadIndices } from "../../arrays.ts";
import { type Cloud, subtract } from "../../cloud/cloud.ts";
import { pointsNearestCentroids } from "../../cloud/thin.ts";
import { type Context, defineStep, stage } from "../../context.ts";
import { covarianceFromMoments, MOMENTS_LENGTH, smallestEigenvector } from "../../features/covariance.ts";
import { computeFpfh } from "../../features/fpfh.ts";
import { orientTowards } from "../../features/orientation.ts";
import { kernels } from "../../simd/kernels.ts";
import { Neighbourhoods, slotRanges } from "../../spatial/neighbourhoods.ts";
import { requireAffordableRadius } from "../../spatial/spacing.ts";
import { buildTree, type PointTree } from "../../spatial/tree.ts";
import { chooseKeypoints } from "../keypoints.ts";
import type { PclLengths } from "../types.ts";

/** A scene as PCL sees it, in the slot order of the keypoints' tree. */
export interface PclKeypoints {
  readonly tree: PointTree;
  /** Both are NaN where a keypoint has too few neighbours. */
  readonly normals: Float32Array;
  readonly fpfh: Float32Array;
  readonly keypointOfPoint: Uint32Array;
}

/** A plane fit gains nothing from more neighbours than about this, so denser clouds lend an even share of their points. */
const MOST_NEIGHBOURS = 4096;

interface NormalsRequest {
  readonly tree: PointTree;
  readonly radius: number;
  /** The slots whose `order` is below this are keypoints. */
  readonly keypointCount: number;
}

const normalsStep = defineStep(
  "keypoint-normals",
  ({ tree, radius, keypointCount }: NormalsRequest, start, end): Float32Array => {
    const near = new Neighbourhoods({ tree, radius, outputLength: 2 * MOMENTS_LENGTH }, start, end);
    const { points, indices, output } = near.addresses;
    const moments = new Float64Array(near.output.buffer, output, MOMENTS_LENGTH);
    const covariance = new Float64Array(6);
    const normals = new Float32Array(3 * (end - start));
    let at = 0;
    for (let slot = start; slot < end; slot++) {
      if (tree.order[slot] >= keypointCount) continue;
      const count = near.find(slot);
      kernels.sumMoments(points, near.self, indices, count, output);
      covarianceFromMoments(moments, count, covariance);
      if (count < 3 || Number.isNaN(smallestEigenvector(covariance, normals, at))) normals.fill(Number.NaN, at, at + 3);
      at += 3;
    }
    return normals.slice(0, at);
  },
);

/** The normals at some of a cloud's points, each fitted to its neighbours in the whole cloud. */
async function fitNormals(
  { positions, count }: Cloud,
  chosen: Uint32Array,
  { voxel, normalRadius: radius }: PclLengths,
  context: Context,
): Promise<Float32Array> {
  const keypointCount = chosen.length;
  const neighbours = count * Math.min(1, (Math.PI * (radius / voxel) ** 2) / keypointCount);
  const isChosen = new Uint8Array(count);
  for (const point of chosen) isChosen[point] = 1;
  const others = spreadIndices(count, Math.ceil((count * MOST_NEIGHBOURS) / neighbours)).filter(
    (point) => !isChosen[point],
  );
  const tree = buildTree(gatherRows(positions, 3, concatenate([chosen, others])));
  const normals = concatenate(await context.map(normalsStep, { tree, radius, keypointCount }, slotRanges(tree)));
  return gatherRows(normals, 3, invertOrder(tree.order.filter((point) => point < keypointCount)));
}

/**
 * PCL keeps the point nearest the centroid of each voxel of a grid at the file's zero. Its normal comes from the whole
 * cloud and faces the viewpoint, and its FPFH comes from the keypoints alone.
 */
export async function describeAsPcl(scene: Cloud, lengths: PclLengths, context: Context): Promise<PclKeypoints> {
  const { voxel, normalRadius, featureRadius } = lengths;
  const grid = chooseKeypoints(scene, voxel, subtract([0, 0, 0], scene.origin));
  const chosen = pointsNearestCentroids(scene.positions, grid);
  const tree = buildTree(gatherRows(scene.positions, 3, chosen));
  requireAffordableRadius(scene.name, tree, Math.max(normalRadius, featureRadius));
  const normals = await fitNormals(
    scene,
    gatherRows(chosen, 1, tree.order),
    lengths,
    stage(context, "Fitting normals", 0, 0.3),
  );
  orientTowards(tree.points, normals, subtract(scene.viewpoint.position, scene.origin));
  return {
    tree,
    normals,
    fpfh: concatenate(await computeFpfh(tree, normals, featureRadius, stage(context, "Describing shapes", 0.3, 1))),
    keypointOfPoint: gatherRows(invertOrder(tree.order), 1, grid.cellOfPoint),
  };
}
