import { boundsOf, subtract } from "../../cloud/cloud.ts";
import { IDENTITY } from "../../cloud/rigid.ts";
import { NearestSearch } from "../../spatial/nearest.ts";
import type { PointTree } from "../../spatial/tree.ts";

const NODES = 200_000;

/** Distances to a cloud from the nodes of a grid over its bounding box. They bound the distance from anywhere. */
export class DistanceGrid {
  readonly step: number;
  private readonly distances: Float32Array;
  private readonly corner: Float64Array;
  /** The index of the last node along each axis. */
  private readonly last: Int32Array;

  constructor(tree: PointTree) {
    const { min, max } = boundsOf(tree.points);
    const sides = subtract(max, min);
    const padding = 0.05 * Math.max(...sides) || 1;
    const step = Math.cbrt(sides.reduce((volume, side) => volume * (side + padding), 1) / NODES);
    const [lastX, lastY, lastZ] = sides.map((side) => Math.ceil(side / step));
    const nodes = new Float32Array(3 * (lastX + 1) * (lastY + 1) * (lastZ + 1));
    for (let z = 0, at = 0; z <= lastZ; z++) {
      for (let y = 0; y <= lastY; y++) {
        for (let x = 0; x <= lastX; x++) {
          nodes[at++] = min[0] + step * x;
          nodes[at++] = min[1] + step * y;
          nodes[at++] = min[2] + step * z;
        }
      }
    }
    const search = new NearestSearch(tree, nodes);
    search.find(IDENTITY, Infinity);
    this.step = step;
    this.distances = search.squaredDistances.map(Math.sqrt);
    this.corner = Float64Array.from(min);
    this.last = Int32Array.of(lastX, lastY, lastZ);
  }

  /**
   * Writes, for each point after a shift, a distance that the cloud is no nearer than, less the point's slack and at
   * least zero. Within the box, that is the nearest node's distance less the way to that node. The way from outside to
   * the box adds in squares, as it is at least at right angles to the way on to any point within.
   */
  boundDistances(
    points: Float32Array,
    slacks: Float32Array,
    shiftX: number,
    shiftY: number,
    shiftZ: number,
    bounds: Float32Array,
  ): void {
    const { distances, step, corner, last } = this;
    const perStep = 1 / step;
    const offsetX = shiftX - corner[0];
    const offsetY = shiftY - corner[1];
    const offsetZ = shiftZ - corner[2];
    const lastX = last[0];
    const lastY = last[1];
    const lastZ = last[2];
    for (let point = 0; point < bounds.length; point++) {
      const x = (points[3 * point] + offsetX) * perStep;
      const y = (points[3 * point + 1] + offsetY) * perStep;
      const z = (points[3 * point + 2] + offsetZ) * perStep;
      const insideX = clamp(x, lastX);
      const insideY = clamp(y, lastY);
      const insideZ = clamp(z, lastZ);
      const nodeX = (insideX + 0.5) | 0;
      const nodeY = (insideY + 0.5) | 0;
      const nodeZ = (insideZ + 0.5) | 0;
      const toNode = step * Math.sqrt((insideX - nodeX) ** 2 + (insideY - nodeY) ** 2 + (insideZ - nodeZ) ** 2);
      const within = positivePart(distances[(nodeZ * (lastY + 1) + nodeY) * (lastX + 1) + nodeX] - toNode);
      const squaredToBox = step * step * ((x - insideX) ** 2 + (y - insideY) ** 2 + (z - insideZ) ** 2);
      bounds[point] = positivePart(Math.sqrt(within * within + squaredToBox) - slacks[point]);
    }
  }
}

/** Without a branch, which could not be predicted. */
export function positivePart(value: number): number {
  return (value + Math.abs(value)) / 2;
}

function clamp(value: number, most: number): number {
  return (Math.abs(value) - Math.abs(value - most) + most) / 2;
}
