import { concatenate } from "../arrays.ts";

import { type Context, defineStep } from "../context.ts";
import { Neighbourhoods, slotRanges } from "../spatial/neighbourhoods.ts";
import type { PointTree } from "../spatial/tree.ts";

export interface FrameRequest {
  readonly tree: PointTree;
  readonly radius: number;
  /** Unit normals of any sign, in slot order. */
  readonly normals: Float32Array;
  readonly areas: Float32Array;
}

export interface LocalFrames {
  /** Nine values a slot: its x, y and z axes. NaN where it has no normal. */
  readonly frames: Float32Array;
  /** The normals, turned to face away from their neighbourhood's centre of mass. */
  readonly normals: Float32Array;
}

const frameStep = defineStep("local-frames", (input: FrameRequest, start, end): LocalFrames => {
  const near = new Neighbourhoods({ ...input, attributes: input.areas }, start, end);
  const frames = new Float32Array(9 * (end - start));
  const normals = new Float32Array(input.normals.subarray(3 * start, 3 * end));

  const pull = new Float64Array(3);
  for (let slot = start; slot < end; slot++) {
    const at = 3 * (slot - start);
    measurePull(near, near.find(slot), input.radius, pull);
    if (normals[at] * pull[0] + normals[at + 1] * pull[1] + normals[at + 2] * pull[2] > 0) {
      for (let axis = 0; axis < 3; axis++) normals[at + axis] *= -1;
    }
    if (Number.isNaN(normals[at])) frames.fill(Number.NaN, 3 * at, 3 * at + 9);
    else writeFrame(normals, at, pull, frames);
  }
  return { frames, normals };
});

/** A vector towards the neighbours' centre of mass, in radii. Their weight fades to nothing at the radius. */
function measurePull(near: Neighbourhoods, count: number, radius: number, pull: Float64Array): void {
  const { points, attributes: areas, indices, squaredDistances, self } = near;
  const inverseSquaredRadius = 1 / (radius * radius);
  let total = 0;
  let sumX = 0;
  let sumY = 0;
  let sumZ = 0;
  for (let neighbour = 0; neighbour < count; neighbour++) {
    const index = indices[neighbour];
    const weight = areas[index] * (1 - squaredDistances[neighbour] * inverseSquaredRadius);
    total += weight;
    sumX += weight * points[3 * index];
    sumY += weight * points[3 * index + 1];
    sumZ += weight * points[3 * index + 2];
  }
  pull[0] = (sumX / total - points[3 * self]) / radius;
  pull[1] = (sumY / total - points[3 * self + 1]) / radius;
  pull[2] = (sumZ / total - points[3 * self + 2]) / radius;
}

function writeFrame(normals: Float32Array, from: number, pull: Float64Array, frames: Float32Array): void {
  const at = 3 * from;
  const zx = normals[from];
  const zy = normals[from + 1];
  const zz = normals[from + 2];
  // y = z × pull, and x = y × z is then the pull's part across z.
  let yx = zy * pull[2] - zz * pull[1];
  let yy = zz * pull[0] - zx * pull[2];
  let yz = zx * pull[1] - zy * pull[0];
  if (yx * yx + yy * yy + yz * yz < 1e-18) {
    // The neighbourhood is balanced about z, so any direction across it will do.
    const isNearX = Math.abs(zx) > 0.7;
    yx = isNearX ? -zz : 0;
    yy = isNearX ? 0 : zz;
    yz = isNearX ? zx : -zy;
  }
  const scale = 1 / Math.sqrt(yx * yx + yy * yy + yz * yz);
  frames[at] = scale * (yy * zz - yz * zy);
  frames[at + 1] = scale * (yz * zx - yx * zz);
  frames[at + 2] = scale * (yx * zy - yy * zx);
  frames[at + 3] = scale * yx;
  frames[at + 4] = scale * yy;
  frames[at + 5] = scale * yz;
  frames[at + 6] = zx;
  frames[at + 7] = zy;
  frames[at + 8] = zz;
}

/**
 * A right-handed frame at every slot that turns with the cloud. z is the normal, facing away from the neighbours'
 * centre of mass, and x points along the surface towards that centre. Neither needs a viewpoint or a closed surface.
 */
export async function computeLocalFrames(request: FrameRequest, context: Context): Promise<LocalFrames> {
  const parts = await context.map(frameStep, request, slotRanges(request.tree));
  return {
    frames: concatenate(parts.map((part) => part.frames)),
    normals: concatenate(parts.map((part) => part.normals)),
  };
}
