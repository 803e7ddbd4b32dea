import { gatherRows } from "../arrays.ts";
import { addressesOf, kernels, scratch } from "../simd/kernels.ts";
import { findNearest, type PointTree } from "../spatial/tree.ts";
import { covarianceFromMoments, MOMENTS_LENGTH, smallestEigenvector } from "./covariance.ts";

/** Writes a slot's normal to `normals[at..at+2]`. `near` are the slots that it was fitted to, nearest first. */
type FitPlane = (slot: number, normals: Float32Array, at: number) => { curvature: number; near: number[] };

/** Fits planes to points and their nearest few others, however far those are. It lives in scratch memory. */
export function createPlaneFitter(tree: PointTree, neighbours: number): FitPlane {
  const covariance = new Float64Array(6);
  const tile = scratch({
    points: [Float32Array, 3 * (neighbours + 1)],
    indices: [Uint32Array, neighbours + 1],
    moments: [Float64Array, MOMENTS_LENGTH],
  });
  const { points, indices, moments } = addressesOf(tile);
  tile.indices.set([...tile.indices.keys()]);
  return (slot, normals, at) => {
    const near = findNearest(tree, slot, neighbours).slots;
    tile.points.set(gatherRows(tree.points, 3, Uint32Array.of(slot, ...near)));
    kernels.sumMoments(points, 0, indices, near.length + 1, moments);
    covarianceFromMoments(tile.moments, near.length + 1, covariance);
    return { curvature: smallestEigenvector(covariance, normals, at), near };
  };
}
