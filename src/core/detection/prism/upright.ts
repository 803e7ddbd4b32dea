import { concatenate } from "../../arrays.ts";
import { AXES, type Axis } from "../../cloud/cloud.ts";
import { type Context, defineStep } from "../../context.ts";
import { Neighbourhoods, slotRanges } from "../../spatial/neighbourhoods.ts";
import type { PointTree } from "../../spatial/tree.ts";

export interface UprightRequest {
  readonly tree: PointTree;
  readonly radius: number;
  readonly normals: Float32Array;
  readonly areas: Float32Array;
  readonly up: Axis;
}

/** Walls set the frame wholly once they agree this well, as a share of the neighbours' area. */
const SQUARE_SHARE = 0.1;
const QUARTER_TURN = Math.PI / 2;

/** The two level axes, in the order that makes a right-handed frame with up. */
function levelAxes(up: Axis): [number, number] {
  return [(AXES.indexOf(up) + 1) % 3, (AXES.indexOf(up) + 2) % 3];
}

/** The level angle of x at the slot that was last found. */
function headingOf(near: Neighbourhoods, count: number, radius: number, first: number, second: number): number {
  const { points, attributes, indices, squaredDistances, self } = near;
  const inverseSquaredRadius = 1 / (radius * radius);
  let total = 0;
  let sumFirst = 0;
  let sumSecond = 0;
  let wallCosine = 0;
  let wallSine = 0;
  for (let neighbour = 0; neighbour < count; neighbour++) {
    const at = 3 * indices[neighbour];
    const weight = attributes[at] * (1 - squaredDistances[neighbour] * inverseSquaredRadius);
    total += weight;
    sumFirst += weight * points[at + first];
    sumSecond += weight * points[at + second];
    wallCosine += weight * attributes[at + 1];
    wallSine += weight * attributes[at + 2];
  }
  const pull = Math.atan2(sumSecond / total - points[3 * self + second], sumFirst / total - points[3 * self + first]);
  const toWall = Math.atan2(wallSine, wallCosine) / 4 - pull;
  const squareness = Math.min(1, Math.hypot(wallCosine, wallSine) / total / SQUARE_SHARE);
  return pull + squareness * (toWall - QUARTER_TURN * Math.round(toWall / QUARTER_TURN));
}

const uprightStep = defineStep(
  "upright-frames",
  (input: Pick<UprightRequest, "tree" | "radius" | "up"> & { attributes: Float32Array }, start, end): Float32Array => {
    const [first, second] = levelAxes(input.up);
    const near = new Neighbourhoods(input, start, end);
    const frames = new Float32Array(9 * (end - start));
    for (let slot = start, at = 0; slot < end; slot++, at += 9) {
      const heading = headingOf(near, near.find(slot), input.radius, first, second);
      frames[at + first] = Math.cos(heading);
      frames[at + second] = Math.sin(heading);
      frames[at + 3 + first] = -Math.sin(heading);
      frames[at + 3 + second] = Math.cos(heading);
      frames[at + 6 + (3 - first - second)] = 1;
    }
    return frames;
  },
);

/**
 * A frame at every slot whose z is up. x points level towards the neighbours' centre of mass, and among walls that meet
 * at right angles it turns to the nearest of their four directions.
 */
export async function computeUprightFrames(
  { tree, radius, normals, areas, up }: UprightRequest,
  context: Context,
): Promise<Float32Array> {
  const [first, second] = levelAxes(up);
  // The area, and the normal's level part as a complex number to the fourth power, which a quarter turn leaves as it is.
  const attributes = new Float32Array(3 * tree.count);
  for (let at = 0; at < attributes.length; at += 3) {
    const real = normals[at + first] ** 2 - normals[at + second] ** 2 || 0;
    const imaginary = 2 * normals[at + first] * normals[at + second] || 0;
    attributes[at] = areas[at / 3];
    attributes[at + 1] = real * real - imaginary * imaginary;
    attributes[at + 2] = 2 * real * imaginary;
  }
  return concatenate(await context.map(uprightStep, { tree, radius, up, attributes }, slotRanges(tree)));
}
