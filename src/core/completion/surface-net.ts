import { GRID } from "./types.ts";

export interface GridMesh {
  /** In the grid's frame. */
  readonly vertices: Float32Array;
  /** Anticlockwise as seen from outside. */
  readonly triangles: Uint32Array;
}

/** The grid with an empty rim, which closes the surface. */
const SIDE = GRID + 2;
const STEPS = [SIDE * SIDE, SIDE, 1];
/** From a cube's first corner to each. A corner's bits say along which axes it is further on. */
const CORNER_STEPS = [0, 1, 2, 3, 4, 5, 6, 7].map((corner) =>
  STEPS.reduce((sum, step, axis) => sum + step * ((corner >> axis) & 1), 0),
);

/**
 * The closed surface where the probability passes the threshold, as a surface net. Each cube of eight cell centres
 * that it crosses has a vertex, and each crossed edge has a face between the four cubes around it.
 */
export function surfaceNet(probabilities: Float32Array, threshold: number): GridMesh {
  const padded = new Float32Array(SIDE ** 3);
  for (let line = 0; line < GRID * GRID; line++) {
    const start = ((Math.floor(line / GRID) + 1) * SIDE + (line % GRID) + 1) * SIDE + 1;
    padded.set(probabilities.subarray(line * GRID, (line + 1) * GRID), start);
  }
  const vertices: number[] = [];
  const vertexOfCube = new Int32Array(padded.length).fill(-1);
  const vertexIn = (cube: number): number => {
    if (vertexOfCube[cube] < 0) {
      vertexOfCube[cube] = vertices.length / 3;
      addMeanCrossing(vertices, padded, cube, threshold);
    }
    return vertexOfCube[cube];
  };

  const triangles: number[] = [];
  for (let axis = 0; axis < 3; axis++) {
    const [step, first, second] = [0, 1, 2].map((turn) => STEPS[(axis + turn) % 3]);
    for (const cell of crossedEdges(padded, step, threshold)) {
      const isOutwards = padded[cell] >= threshold;
      const [start, opposite] = [vertexIn(cell), vertexIn(cell - first - second)];
      const before = vertexIn(cell - (isOutwards ? first : second));
      const after = vertexIn(cell - (isOutwards ? second : first));
      triangles.push(start, before, opposite, start, opposite, after);
    }
  }
  return { vertices: new Float32Array(vertices), triangles: new Uint32Array(triangles) };
}

function crossedEdges(padded: Float32Array, step: number, threshold: number): number[] {
  const cells: number[] = [];
  for (let cell = 0, end = padded.length - step; cell < end; cell++) {
    if (padded[cell] >= threshold !== padded[cell + step] >= threshold) cells.push(cell);
  }
  return cells;
}

/** Appends the mean of the places on a cube's edges where the threshold is passed. */
function addMeanCrossing(vertices: number[], padded: Float32Array, cube: number, threshold: number): void {
  const sum = [0, 0, 0];
  let count = 0;
  for (let corner = 0; corner < 8; corner++) {
    const from = padded[cube + CORNER_STEPS[corner]];
    for (let axis = 0; axis < 3; axis++) {
      const to = padded[cube + CORNER_STEPS[corner | (1 << axis)]];
      if (from >= threshold === to >= threshold) continue;
      for (let other = 0; other < 3; other++) sum[other] += (corner >> other) & 1;
      sum[axis] += (from - threshold) / (from - to);
      count++;
    }
  }
  for (let axis = 0; axis < 3; axis++) vertices.push((Math.floor(cube / STEPS[axis]) % SIDE) - 0.5 + sum[axis] / count);
}
