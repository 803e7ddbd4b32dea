import { bytesOf } from "../arrays.ts";
import { kernels } from "../simd/kernels.ts";
import { Neighbourhoods } from "../spatial/neighbourhoods.ts";
import type { Surface } from "./surface.ts";

export const DESCRIPTOR_BYTES = 64;
const RADIUS_IN_VOXELS = 6.5;

export interface DescribedSurface extends Surface {
  readonly descriptors: Uint8Array;
}

/**
 * A shell histogram for each point of a surface. Like FPFH it counts the angles between the point's normal, each
 * neighbour's normal and the line that joins them. Unlike FPFH it needs no signs for the normals, which two scans
 * without viewpoints would not agree on, and it keeps near, middle and far neighbours apart. Four angles, three shells
 * and five soft bins give 60 shares. Their square roots are stored as bytes, so distances are Hellinger's.
 */
export function describeSurface(surface: Surface): DescribedSurface {
  const { tree, normals, areas } = surface;
  const radius = RADIUS_IN_VOXELS * surface.voxel;
  const surfels = new Float32Array(4 * tree.count);
  for (let slot = 0; slot < tree.count; slot++) {
    if (Number.isNaN(normals[3 * slot])) continue;
    for (let axis = 0; axis < 3; axis++) surfels[4 * slot + axis] = normals[3 * slot + axis];
    surfels[4 * slot + 3] = areas[slot];
  }
  const outputLength = (DESCRIPTOR_BYTES / 4) * tree.count;
  const near = new Neighbourhoods({ tree, radius, attributes: surfels, outputLength }, 0, tree.count);
  const { points, attributes, indices, output } = near.addresses;
  for (let slot = 0; slot < tree.count; slot++) {
    const count = near.find(slot);
    kernels.shellHistogram(points, attributes, near.self, indices, count, radius, output + DESCRIPTOR_BYTES * slot);
  }
  return { ...surface, descriptors: bytesOf(near.output.slice()) };
}
