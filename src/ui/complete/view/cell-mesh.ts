import { cross, normalized, subtract, type Vec3, vectorAt } from "../../../core/cloud/cloud.ts";
import { CELL_STEPS, cellAt } from "../../../core/completion/grid.ts";
import { surfaceNet } from "../../../core/completion/surface-net.ts";
import { CELLS, GRID, type ShapeGrid, SURFACE } from "../../../core/completion/types.ts";

/** Triangles in the grid's frame, three vertices each. */
export interface CellMesh {
  readonly positions: Float32Array;
  /** For each triangle, how brightly it is lit, from 0 to 1. */
  readonly lights: readonly number[];
  /** For each vertex, whether a scan saw it. */
  readonly observed: readonly boolean[];
}

/** Two triangles of a unit square. */
const FACE_CORNERS = [
  [0, 0],
  [1, 0],
  [0, 1],
  [0, 1],
  [1, 0],
  [1, 1],
];
/** Of a face across x, y and z. Opposite faces are lit alike, so the hidden side is as clear as the seen one. */
const FACE_LIGHTS: Vec3 = [0.78, 0.89, 1];
/** Every other cell is darker by this much, so that cells can be counted. */
const CHEQUER = 0.035;

/** The open faces of the solid cells. Without `withObserved`, the scan's own cells are left out. */
export function meshCells({ probabilities, states }: ShapeGrid, threshold: number, withObserved: boolean): CellMesh {
  const isDrawn = (cell: number): boolean =>
    states[cell] === SURFACE ? withObserved : probabilities[cell] >= threshold;
  const positions: number[] = [];
  const lights: number[] = [];
  const observed: boolean[] = [];
  const corner = [0, 0, 0];
  for (let cell = 0; cell < CELLS; cell++) {
    if (!isDrawn(cell)) continue;
    const place = CELL_STEPS.map((step) => Math.floor(cell / step) % GRID);
    for (let face = 0; face < 6; face++) {
      const axis = face >> 1;
      const isFar = face & 1;
      const isAtEdge = place[axis] === isFar * (GRID - 1);
      if (!isAtEdge && isDrawn(cell + (2 * isFar - 1) * CELL_STEPS[axis])) continue;
      for (const [first, second] of FACE_CORNERS) {
        corner[axis] = isFar;
        corner[(axis + 1) % 3] = first;
        corner[(axis + 2) % 3] = second;
        positions.push(place[0] + corner[0], place[1] + corner[1], place[2] + corner[2]);
        observed.push(states[cell] === SURFACE);
      }
      const light = FACE_LIGHTS[axis] - CHEQUER * ((place[0] + place[1] + place[2]) & 1);
      lights.push(light, light);
    }
  }
  return { positions: new Float32Array(positions), lights, observed };
}

/** The smooth surface that an exported mesh has. */
export function meshSurface({ probabilities, states }: ShapeGrid, threshold: number): CellMesh {
  const { vertices, triangles } = surfaceNet(probabilities, threshold);
  const positions = new Float32Array(3 * triangles.length);
  const lights: number[] = [];
  for (let at = 0; at < triangles.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((vertex) => vectorAt(vertices, triangles[at + vertex]));
    positions.set([...a, ...b, ...c], 3 * at);
    const normal = normalized(cross(subtract(b, a), subtract(c, a)));
    lights.push(normal.reduce((light, part, axis) => light + part * part * FACE_LIGHTS[axis], 0) || 1);
  }
  const isSeen = Array.from({ length: vertices.length / 3 }, (_, vertex) =>
    touchesScan(states, vectorAt(vertices, vertex)),
  );
  return { positions, lights, observed: Array.from(triangles, (vertex) => isSeen[vertex]) };
}

/** Whether a scan saw any of the eight cells whose centres lie around a point. */
function touchesScan(states: Uint8Array, [x, y, z]: Vec3): boolean {
  for (let bits = 0; bits < 8; bits++) {
    if (states[cellAt(x - 0.5 + (bits & 1), y - 0.5 + ((bits >> 1) & 1), z - 0.5 + (bits >> 2))] === SURFACE)
      return true;
  }
  return false;
}
