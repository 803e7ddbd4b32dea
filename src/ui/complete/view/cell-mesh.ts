import { gatherRows } from "../../../core/arrays.ts";
import { cross, dot, subtract, type Vec3, vectorAt } from "../../../core/cloud/cloud.ts";
import { CELL_STEPS, cellAt } from "../../../core/completion/grid.ts";
import { surfaceNet } from "../../../core/completion/surface-net.ts";
import { CELLS, GRID, type ShapeGrid, SURFACE } from "../../../core/completion/types.ts";

/** Triangles in the grid's frame, three vertices each. */
export interface CellMesh {
  readonly positions: Float32Array;
  /** For each triangle, how brightly it is lit, from 0 to 1. */
  readonly lights: Float32Array;
  /** For each vertex, 1 if a scan saw it. */
  readonly observed: Uint8Array;
}

/** Of a face across x, y and z. Opposite faces are lit alike, so the hidden side is as clear as the seen one. */
const FACE_LIGHTS: Vec3 = [0.78, 0.89, 1];
/** Every other cell is darker by this much, so that cells can be counted. */
const CHEQUER = 0.035;

/** The two triangles of each face of a unit cube: the near and the far one across x, then y, then z. */
const FACES = [0, 1, 2, 3, 4, 5].map((face) =>
  Float32Array.from(
    [0, 1, 2, 2, 1, 3].flatMap((corner) => {
      const fromOwnAxis = [face & 1, corner & 1, corner >> 1];
      return [0, 1, 2].map((axis) => fromOwnAxis[(axis + 3 - (face >> 1)) % 3]);
    }),
  ),
);

function emptyMesh(triangles: number): CellMesh {
  return {
    positions: new Float32Array(9 * triangles),
    lights: new Float32Array(triangles),
    observed: new Uint8Array(3 * triangles),
  };
}

function placeAlong(axis: number, cell: number): number {
  return Math.floor(cell / CELL_STEPS[axis]) % GRID;
}

/** Each as 6 × its cell + its place in `FACES`. */
function openFaces(solid: Uint8Array): number[] {
  const faces: number[] = [];
  for (let cell = 0; cell < CELLS; cell++) {
    if (!solid[cell]) continue;
    for (let axis = 0; axis < 3; axis++) {
      const place = placeAlong(axis, cell);
      if (place === 0 || !solid[cell - CELL_STEPS[axis]]) faces.push(6 * cell + 2 * axis);
      if (place === GRID - 1 || !solid[cell + CELL_STEPS[axis]]) faces.push(6 * cell + 2 * axis + 1);
    }
  }
  return faces;
}

/** The open faces of the solid cells. Without `withObserved`, the scan's own cells are left out. */
export function meshCells({ probabilities, states }: ShapeGrid, threshold: number, withObserved: boolean): CellMesh {
  const solid = new Uint8Array(CELLS);
  for (let cell = 0; cell < CELLS; cell++) {
    solid[cell] = Number(states[cell] === SURFACE ? withObserved : probabilities[cell] >= threshold);
  }
  const faces = openFaces(solid);
  const mesh = emptyMesh(2 * faces.length);
  for (let index = 0; index < faces.length; index++) {
    const cell = Math.floor(faces[index] / 6);
    const face = faces[index] % 6;
    let parity = 0;
    for (let axis = 0; axis < 3; axis++) {
      const place = placeAlong(axis, cell);
      parity ^= place & 1;
      for (let at = axis; at < 18; at += 3) mesh.positions[18 * index + at] = place + FACES[face][at];
    }
    mesh.lights.fill(FACE_LIGHTS[face >> 1] - CHEQUER * parity, 2 * index, 2 * index + 2);
    if (states[cell] === SURFACE) mesh.observed.fill(1, 6 * index, 6 * index + 6);
  }
  return mesh;
}

/** The smooth surface that an exported mesh has. */
export function meshSurface({ probabilities, states }: ShapeGrid, threshold: number): CellMesh {
  const { vertices, triangles } = surfaceNet(probabilities, threshold);
  const positions = gatherRows(vertices, 3, triangles);
  const isSeen = new Uint8Array(vertices.length / 3).map((_, vertex) =>
    Number(touchesScan(states, vectorAt(vertices, vertex))),
  );
  const lights = new Float32Array(triangles.length / 3).map((_, triangle) => {
    const first = vectorAt(positions, 3 * triangle);
    const normal = cross(
      subtract(vectorAt(positions, 3 * triangle + 1), first),
      subtract(vectorAt(positions, 3 * triangle + 2), first),
    );
    return dot([normal[0] ** 2, normal[1] ** 2, normal[2] ** 2], FACE_LIGHTS) / dot(normal, normal) || 1;
  });
  return { positions, lights, observed: gatherRows(isSeen, 1, triangles) };
}

/** Whether a scan saw any of the eight cells whose centres lie around a point. */
function touchesScan(states: Uint8Array, [x, y, z]: Vec3): boolean {
  for (let bits = 0; bits < 8; bits++) {
    if (states[cellAt(x - 0.5 + (bits & 1), y - 0.5 + ((bits >> 1) & 1), z - 0.5 + (bits >> 2))] === SURFACE)
      return true;
  }
  return false;
}
