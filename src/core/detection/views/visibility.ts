import { AXES, type Axis, boundsOf, cross, normalized, scale, type Vec3 } from "../../cloud/cloud.ts";
import { radiusForNeighbours } from "../../spatial/spacing.ts";
import { buildTree } from "../../spatial/tree.ts";

/** The sine of the lowest elevation from which an upright object is seen. */
const LOWEST_LEVEL_VIEW = -0.2;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** A point shades a disc that holds about this many neighbours, so that the front has no holes. */
const NEIGHBOURS_PER_SHADE = 5;
/** Its shade is a cone of this depth for each unit of width, so that a surface does not hide itself up to 68° aslant. */
const SHADE_SLOPE = 2.5;
const CELLS_PER_SHADE = 2;
const MOST_CELLS_A_SIDE = 512;

/** Each point's coordinates across a direction, and its depth against it. */
function asSeen(points: Float32Array, towardsSensor: Vec3): Float32Array {
  const across = cross(towardsSensor, Math.abs(towardsSensor[0]) < 0.7 ? [1, 0, 0] : [0, 1, 0]);
  const right = normalized(across);
  const seen = new Float32Array(points.length);
  for (const [axis, [x, y, z]] of [right, cross(towardsSensor, right), scale(towardsSensor, -1)].entries()) {
    for (let at = 0; at < seen.length; at += 3)
      seen[at + axis] = x * points[at] + y * points[at + 1] + z * points[at + 2];
  }
  return seen;
}

/** Brings the shade of the cell `offset` away from each point's own forward, to `behind` the point. */
function castShade(seen: Float32Array, cells: Int32Array, offset: number, behind: number, shade: Float32Array): void {
  for (let point = 0; point < cells.length; point++) {
    const depth = seen[3 * point + 2] + behind;
    if (depth < shade[cells[point] + offset]) shade[cells[point] + offset] = depth;
  }
}

/** The points that a distant sensor in a direction sees. Each hides those in a cone behind it, up to a radius. */
export function visiblePoints(points: Float32Array, towardsSensor: Vec3, radius: number): Uint32Array {
  const seen = asSeen(points, towardsSensor);
  const { min, max } = boundsOf(seen);
  const [left, top] = min;
  const cell = Math.max(radius / CELLS_PER_SHADE, Math.max(max[0] - left, max[1] - top) / MOST_CELLS_A_SIDE);
  const [columns, rows] = [max[0] - left, max[1] - top].map((side) => Math.ceil(side / cell) + 2 * CELLS_PER_SHADE + 1);
  const cells = new Int32Array(points.length / 3);
  for (let point = 0; point < cells.length; point++) {
    const row = CELLS_PER_SHADE + (((seen[3 * point + 1] - top) / cell + 0.5) | 0);
    cells[point] = row * columns + CELLS_PER_SHADE + (((seen[3 * point] - left) / cell + 0.5) | 0);
  }
  const shade = new Float32Array(columns * rows).fill(Infinity);
  for (let row = -CELLS_PER_SHADE; row <= CELLS_PER_SHADE; row++) {
    for (let column = -CELLS_PER_SHADE; column <= CELLS_PER_SHADE; column++) {
      const aside = Math.max(0.5, Math.hypot(row, column));
      if (aside <= CELLS_PER_SHADE) castShade(seen, cells, row * columns + column, SHADE_SLOPE * cell * aside, shade);
    }
  }
  const visible = new Uint32Array(cells.length);
  let count = 0;
  for (let point = 0; point < cells.length; point++)
    if (seen[3 * point + 2] <= shade[cells[point]]) visible[count++] = point;
  return visible.subarray(0, count);
}

/** One of `count` directions that lie evenly on a spiral, over the sphere or over what is not below an upright object. */
export function viewDirection(index: number, count: number, turn: number, up: Axis | null): Vec3 {
  const lowest = up ? LOWEST_LEVEL_VIEW : -1;
  const height = lowest + ((1 - lowest) * (index + 0.5)) / count;
  const ring = Math.sqrt(1 - height * height);
  const parts = [height, ring * Math.cos(turn + index * GOLDEN_ANGLE), ring * Math.sin(turn + index * GOLDEN_ANGLE)];
  const [x, y, z] = AXES.map((_, axis) => parts[(axis + 3 - AXES.indexOf(up ?? "z")) % 3]);
  return [x, y, z];
}

export function shadeRadius(points: Float32Array): number | null {
  return radiusForNeighbours(buildTree(points), NEIGHBOURS_PER_SHADE);
}

const TRIED_DIRECTIONS = 24;
/** Points of which one direction shows more than this share are taken for one scan. */
export const LEAST_ONE_SIDEDNESS = 0.72;

/** The largest share of the points that one direction shows: over 0.8 for a scan, about a half for a closed surface. */
export function oneSidedness(points: Float32Array, radius = shadeRadius(points)): number {
  let most = 0;
  for (let index = 0; index < TRIED_DIRECTIONS && radius; index++)
    most = Math.max(most, visiblePoints(points, viewDirection(index, TRIED_DIRECTIONS, 0, null), radius).length);
  return (3 * most) / points.length;
}
