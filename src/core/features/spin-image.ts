import { type Context, defineStep } from "../context.ts";
import { Neighbourhoods, slotRanges } from "../spatial/neighbourhoods.ts";
import type { PointTree } from "../spatial/tree.ts";

/** The nodes of a spin image. Rows run outwards from the axis, and columns along it. */
export interface Raster {
  readonly rows: number;
  readonly columns: number;
}

/** PCL's default, of width 8. */
export const PCL_RASTER: Raster = { rows: 9, columns: 17 };

/** x, y, z of each point and of its unit normal. */
export interface Surfels {
  readonly points: Float32Array;
  readonly normals: Float32Array;
}

/**
 * Johnson's spin image: the neighbours of a point, by their distance α from an axis through it and their height β along
 * that. It covers the cylinder that fits in a ball of the support's radius. Each neighbour is shared bilinearly among
 * four nodes, which also sum the angle between its normal and the axis, for the enhanced image of Endres et al.
 */
export class SpinImage {
  /** Neighbours at each node, row by row. */
  readonly counts: Float64Array;
  /** The sum of their angles, each from 0 to π/2. */
  readonly angles: Float64Array;
  total = 0;
  private readonly raster: Raster;

  constructor(raster: Raster) {
    this.raster = raster;
    this.counts = new Float64Array(raster.rows * raster.columns);
    this.angles = new Float64Array(raster.rows * raster.columns);
  }

  /** Of the point `self`. Its copies, and neighbours without a normal, are left out. */
  measure(
    { points, normals }: Surfels,
    neighbours: Uint32Array,
    self: number,
    axis: Float32Array,
    support: number,
  ): void {
    const { counts, angles } = this;
    const { rows, columns } = this.raster;
    const reach = support / Math.SQRT2;
    const rowsPerUnit = (rows - 1) / reach;
    const columnsPerUnit = (columns - 1) / (2 * reach);
    const axisX = axis[0];
    const axisY = axis[1];
    const axisZ = axis[2];
    counts.fill(0);
    angles.fill(0);
    let total = 0;
    for (let neighbour = 0; neighbour < neighbours.length; neighbour++) {
      const at = 3 * neighbours[neighbour];
      const x = points[at] - points[3 * self];
      const y = points[at + 1] - points[3 * self + 1];
      const z = points[at + 2] - points[3 * self + 2];
      const squared = x * x + y * y + z * z;
      const height = x * axisX + y * axisY + z * axisZ;
      const squaredAcross = Math.max(0, squared - height * height);
      if (!(squaredAcross < reach * reach && Math.abs(height) < reach) || squared === 0) continue;
      const cosine = Math.abs(normals[at] * axisX + normals[at + 1] * axisY + normals[at + 2] * axisZ);
      if (Number.isNaN(cosine)) continue;
      const angle = Math.acos(Math.min(1, cosine));
      const row = Math.sqrt(squaredAcross) * rowsPerUnit;
      const column = (height + reach) * columnsPerUnit;
      const innerRow = Math.min(rows - 2, row | 0);
      const lowerColumn = Math.min(columns - 2, column | 0);
      const outer = row - innerRow;
      const upper = column - lowerColumn;
      for (let corner = 0; corner < 4; corner++) {
        const share = (corner & 2 ? outer : 1 - outer) * (corner & 1 ? upper : 1 - upper);
        const node = (innerRow + (corner >> 1)) * columns + lowerColumn + (corner & 1);
        counts[node] += share;
        angles[node] += share * angle;
      }
      total++;
    }
    this.total = total;
  }

  /** The standard image's value: the share of the neighbours at a node. */
  density(node: number): number {
    return this.counts[node] / this.total;
  }

  /** The enhanced image's value, in radians. Zero at an empty node, as in PCL. */
  meanAngle(node: number): number {
    return this.angles[node] / (this.counts[node] + Number.EPSILON);
  }
}

interface SpinRequest {
  readonly tree: PointTree;
  /** In slot order. */
  readonly normals: Float32Array;
  readonly support: number;
  readonly isEnhanced: boolean;
}

export const SPIN_LENGTH = PCL_RASTER.rows * PCL_RASTER.columns;

const spinStep = defineStep("spin images", ({ tree, normals, support, isEnhanced }: SpinRequest, start, end) => {
  const near = new Neighbourhoods({ tree, radius: support, attributes: normals }, start, end);
  const surfels = { points: near.points, normals: near.attributes };
  const image = new SpinImage(PCL_RASTER);
  const images = new Float32Array(SPIN_LENGTH * (end - start)).fill(Number.NaN);
  for (let slot = start; slot < end; slot++) {
    const neighbours = near.indices.subarray(0, near.find(slot));
    image.measure(surfels, neighbours, near.self, normals.subarray(3 * slot, 3 * slot + 3), support);
    for (let node = 0; node < SPIN_LENGTH && image.total > 0; node++) {
      images[SPIN_LENGTH * (slot - start) + node] = isEnhanced ? image.meanAngle(node) : image.density(node);
    }
  }
  return images;
});

/** Every slot's image about its normal, as PCL lays it out, in parts. NaN where it has no normal or no neighbour. */
export function computeSpinImages(request: SpinRequest, context: Context): Promise<Float32Array[]> {
  return context.map(spinStep, request, slotRanges(request.tree));
}
