import earcut from "earcut";

/** Cutting ears takes time in the square of a polygon's corners. A larger polygon becomes a fan. */
const MOST_EAR_CORNERS = 10_000;

/** Polygons, end to end: the vertex at each corner, and each polygon's number of corners. */
export interface Faces {
  readonly corners: ArrayLike<number>;
  readonly sizes: ArrayLike<number>;
}

/** Three vertices a triangle, wound as its polygon is. Polygons may be concave. */
export function triangulate(coordinates: ArrayLike<number>, { corners, sizes }: Faces): Uint32Array {
  let most = 0;
  for (let face = 0; face < sizes.length; face++) most += 3 * Math.max(sizes[face] - 2, 0);
  const triangles = new Uint32Array(most);
  let filled = 0;
  for (let face = 0, start = 0; face < sizes.length; start += sizes[face++]) {
    const size = sizes[face];
    const outline = size > 3 && size <= MOST_EAR_CORNERS ? flatten(coordinates, corners, start, size) : undefined;
    if (outline && !isFan(outline)) {
      const ears = earcut(outline);
      for (let ear = 0; ear < ears.length && ear < 3 * (size - 2); ear += 3) {
        const isReversed = turn(outline, ears[ear], ears[ear + 1], ears[ear + 2]) < 0;
        for (const corner of isReversed ? [0, 2, 1] : [0, 1, 2])
          triangles[filled++] = corners[start + ears[ear + corner]];
      }
      continue;
    }
    for (let corner = start + 2; corner < start + size; corner++) {
      triangles[filled++] = corners[start];
      triangles[filled++] = corners[corner - 1];
      triangles[filled++] = corners[corner];
    }
  }
  return triangles.subarray(0, filled);
}

/** A polygon's corners, two numbers each, as seen along the axis that makes it largest and counterclockwise. */
function flatten(
  coordinates: ArrayLike<number>,
  corners: ArrayLike<number>,
  start: number,
  size: number,
): number[] | undefined {
  const offset = (corner: number, axis: number): number =>
    coordinates[3 * corners[start + corner] + (axis % 3)] - coordinates[3 * corners[start] + (axis % 3)];
  // Twice the area as seen along each axis (Newell's normal).
  const areas = [0, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    for (let corner = 2; corner < size; corner++) {
      areas[axis] +=
        offset(corner - 1, axis + 1) * offset(corner, axis + 2) -
        offset(corner - 1, axis + 2) * offset(corner, axis + 1);
    }
  }
  if (!areas.every(Number.isFinite)) return undefined;
  const axis = areas.reduce((best, area, index) => (Math.abs(area) > Math.abs(areas[best]) ? index : best), 0);
  const outline: number[] = [];
  for (let corner = 0; corner < size; corner++) {
    outline.push(offset(corner, axis + 1), Math.sign(areas[axis]) * offset(corner, axis + 2));
  }
  return outline;
}

/** Whether every triangle of the fan from the first corner is counterclockwise, so that the fan covers the polygon. */
function isFan(outline: readonly number[]): boolean {
  for (let corner = 2; 2 * corner < outline.length; corner++)
    if (turn(outline, 0, corner - 1, corner) < 0) return false;
  return true;
}

/** Positive where the way through three corners turns left. */
function turn(outline: readonly number[], a: number, b: number, c: number): number {
  return (
    (outline[2 * b] - outline[2 * a]) * (outline[2 * c + 1] - outline[2 * a + 1]) -
    (outline[2 * b + 1] - outline[2 * a + 1]) * (outline[2 * c] - outline[2 * a])
  );
}
