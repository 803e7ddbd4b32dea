import { cellAt } from "./grid.ts";
import { GRID } from "./types.ts";

export interface GridMesh {
  /** In the grid's frame. */
  readonly vertices: Float32Array;
  /** Anticlockwise as seen from outside. */
  readonly triangles: Uint32Array;
}

type Place = readonly number[];

const CUBE_CORNERS = [0, 1, 2, 3, 4, 5, 6, 7].map((bits): Place => [bits & 1, (bits >> 1) & 1, bits >> 2]);

function shifted(place: Place, axis: number, by: number): Place {
  return place.map((value, other) => (other === axis % 3 ? value + by : value));
}

/**
 * The closed surface where the probability passes the threshold, as a surface net (Gibson 1998). Each cube of eight
 * cell centres that it crosses has a vertex, and each crossed edge has a face between the four cubes around it.
 */
export function surfaceNet(probabilities: Float32Array, threshold: number): GridMesh {
  const excessAt = (x: number, y: number, z: number): number => {
    const cell = cellAt(x, y, z);
    return (cell < 0 ? 0 : probabilities[cell]) - threshold;
  };
  const vertices: number[] = [];
  const vertexOfCube = new Int32Array((GRID + 1) ** 3).fill(-1);
  const vertexIn = ([x, y, z]: Place): number => {
    const cube = ((x + 1) * (GRID + 1) + y + 1) * (GRID + 1) + z + 1;
    if (vertexOfCube[cube] < 0) {
      vertexOfCube[cube] = vertices.length / 3;
      const [dx, dy, dz] = meanCrossing(CUBE_CORNERS.map(([u, v, w]) => excessAt(x + u, y + v, z + w)));
      vertices.push(x + 0.5 + dx, y + 0.5 + dy, z + 0.5 + dz);
    }
    return vertexOfCube[cube];
  };

  const triangles: number[] = [];
  for (let x = -1; x < GRID; x++) {
    for (let y = -1; y < GRID; y++) {
      for (let z = -1; z < GRID; z++) {
        const isSolid = excessAt(x, y, z) >= 0;
        for (let axis = 0; axis < 3; axis++) {
          if (excessAt(x + +(axis === 0), y + +(axis === 1), z + +(axis === 2)) >= 0 === isSolid) continue;
          const beside = shifted([x, y, z], axis + 1, -1);
          const ring = [[x, y, z], beside, shifted(beside, axis + 2, -1), shifted([x, y, z], axis + 2, -1)];
          const [a, b, c, d] = (isSolid ? ring : ring.reverse()).map(vertexIn);
          triangles.push(a, b, c, a, c, d);
        }
      }
    }
  }
  return { vertices: Float32Array.from(vertices), triangles: Uint32Array.from(triangles) };
}

/** The mean of the places on a unit cube's edges where the values at its corners pass zero. */
function meanCrossing(values: readonly number[]): number[] {
  const sum = [0, 0, 0];
  let count = 0;
  for (const [from, corner] of CUBE_CORNERS.entries()) {
    for (let axis = 0; axis < 3; axis++) {
      const to = from | (1 << axis);
      if (values[from] >= 0 === values[to] >= 0) continue;
      for (let other = 0; other < 3; other++) sum[other] += corner[other];
      sum[axis] += values[from] / (values[from] - values[to]);
      count++;
    }
  }
  return sum.map((value) => value / count);
}
