import { boundsOf, cross, distance, dot, normalized, subtract, type Vec3 } from "../../cloud/cloud.ts";
import { GRID_CENTER } from "../grid.ts";
import { FREE, GRID, UNKNOWN } from "../types.ts";
import { closePits, closingWindow, spreadNearest } from "./depth-map.ts";

/** In cells. A point this far behind the front of its pixel is hidden, and a cell this far before it is free. */
const HIDING_DEPTH = 1.2;
const FREE_MARGIN = 0.6;
/** In pixels from the axis. Only a sensor that almost touches the object sees anything further out. */
const WIDEST_REACH = 100;
const NEAREST_DEPTH = 0.5;

/** The depth image that a sensor takes of points of the grid's frame. At the grid's centre a pixel is a cell wide. */
export class Sight {
  /** Rows that give a point's column and row, each times its depth, and its depth. */
  private readonly projection: Float64Array;
  /** The column, row and depth of each point. */
  private readonly seen: Float32Array;
  private readonly depths: Float32Array;
  private readonly left: number;
  private readonly top: number;
  private readonly columns: number;
  private readonly rows: number;

  constructor(points: Float32Array, sensor: Vec3, window = closingWindow(points) - 1) {
    const focalLength = distance(sensor, GRID_CENTER);
    const forward = normalized(subtract(GRID_CENTER, sensor));
    const right = normalized(cross(forward, Math.abs(forward[2]) < 0.999 ? [0, 0, 1] : [0, 1, 0]));
    this.projection = Float64Array.from(
      [right, cross(forward, right), forward].flatMap((axis, row) =>
        [...axis, -dot(axis, sensor)].map((value) => (row < 2 ? focalLength * value : value)),
      ),
    );
    this.seen = project(points, this.projection);
    const { min, max } = boundsOf(points.length > 0 ? this.seen : new Float32Array(3));
    [this.left, this.top] = min.map((least) => Math.floor(least) - window);
    this.columns = Math.ceil(max[0]) + window + 1 - this.left;
    this.rows = Math.ceil(max[1]) + window + 1 - this.top;
    this.depths = new Float32Array(this.columns * this.rows).fill(Infinity);
    for (let at = 0; at < points.length; at += 3) {
      const pixel = this.pixelOf(at);
      if (this.seen[at + 2] < this.depths[pixel]) this.depths[pixel] = this.seen[at + 2];
    }
    closePits(this.depths, this.columns, window);
  }

  /** The indices of the points that nothing hides. */
  visible(hidingDepth = HIDING_DEPTH): Uint32Array {
    const { seen, depths, columns } = this;
    const indices = new Uint32Array(seen.length / 3);
    let count = 0;
    for (let point = 0; point < indices.length; point++) {
      const pixel = this.pixelOf(3 * point);
      const behind = seen[3 * point + 2] - depths[pixel] - hidingDepth;
      if (behind <= 0 || behind <= slopeAt(depths, pixel, 1) + slopeAt(depths, pixel, columns))
        indices[count++] = point;
    }
    return indices.subarray(0, count);
  }

  /** Frees the unknown cells that lie before the surface, or beside it. */
  carve(states: Uint8Array): void {
    const { projection: p, columns, rows } = this;
    // A cell is as wide as a pixel, so it is judged by the nearest of the four around its centre.
    const nearest = this.depths.slice();
    spreadNearest(nearest, 1);
    spreadNearest(nearest, columns);
    const [left, top] = [this.left + 0.5, this.top + 0.5];
    for (let cell = 0, x = 0.5; x < GRID; x++) {
      for (let y = 0.5; y < GRID; y++) {
        const lineColumn = p[0] * x + p[1] * y + p[3];
        const lineRow = p[4] * x + p[5] * y + p[7];
        const lineDepth = p[8] * x + p[9] * y + p[11];
        for (let z = 0.5; z < GRID; z++, cell++) {
          if (states[cell] !== UNKNOWN) continue;
          const depth = lineDepth + p[10] * z;
          const column = (lineColumn + p[2] * z) / depth - left;
          const row = (lineRow + p[6] * z) / depth - top;
          const isInImage = column >= 0 && row >= 0 && column < columns && row < rows;
          if (!isInImage || depth + FREE_MARGIN < nearest[(row | 0) * columns + (column | 0)]) states[cell] = FREE;
        }
      }
    }
  }

  private pixelOf(at: number): number {
    return ((this.seen[at + 1] - this.top) | 0) * this.columns + ((this.seen[at] - this.left) | 0);
  }
}

function project(points: Float32Array, p: Float64Array): Float32Array {
  const seen = new Float32Array(points.length);
  for (let at = 0; at < points.length; at += 3) {
    const x = points[at];
    const y = points[at + 1];
    const z = points[at + 2];
    const depth = Math.max(p[8] * x + p[9] * y + p[10] * z + p[11], NEAREST_DEPTH);
    seen[at] = withinReach((p[0] * x + p[1] * y + p[2] * z + p[3]) / depth);
    seen[at + 1] = withinReach((p[4] * x + p[5] * y + p[6] * z + p[7]) / depth);
    seen[at + 2] = depth;
  }
  return seen;
}

function withinReach(pixels: number): number {
  return Math.min(Math.max(pixels, -WIDEST_REACH), WIDEST_REACH);
}

/** The depth that a slanted surface gains across a pixel. It is 0 at an edge, where the two sides disagree. */
function slopeAt(depths: Float32Array, pixel: number, step: number): number {
  const before = depths[pixel] - depths[pixel - step];
  const after = depths[pixel + step] - depths[pixel];
  return before * after > 0 ? Math.min(Math.abs(before), Math.abs(after)) : 0;
}

/** A sensor's position in the grid's frame. Angles are in radians, and the range in cells. */
export function sensorAt(azimuth: number, elevation: number, range: number): Vec3 {
  const ring = range * Math.cos(elevation);
  const [x, y, z] = GRID_CENTER;
  return [x + ring * Math.cos(azimuth), y + ring * Math.sin(azimuth), z + range * Math.sin(elevation)];
}

/** One of `count` positions on a spiral that covers the sphere evenly between two elevations. */
export function sensorOnSpiral(index: number, count: number, elevations: readonly number[], range: number): Vec3 {
  const [lowest, highest] = elevations.map(Math.sin);
  const height = lowest + ((highest - lowest) * (index + 0.5)) / count;
  return sensorAt(index * Math.PI * (3 - Math.sqrt(5)), Math.asin(height), range);
}
