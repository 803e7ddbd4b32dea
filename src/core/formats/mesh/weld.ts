import { checkRowCount } from "../reading.ts";

type Floats = Float32Array | Float64Array;

const scratch = new Float64Array(3);
const scratchWords = new Int32Array(scratch.buffer);

/** Makes one vertex of all the corners at one place. It takes over `points`, which is x, y, z of each corner. */
export function weld(points: Floats): { coordinates: Floats; corners: Uint32Array } {
  const corners = new Uint32Array(points.length / 3);
  // An open hash table of vertex numbers, from 1, that is kept under half full.
  let table = new Uint32Array(1024);
  let vertices = 0;
  for (let corner = 0; corner < corners.length; corner++) {
    const place = findPlace(table, points, corner);
    if (table[place] === 0) {
      for (let axis = 0; axis < 3; axis++) points[3 * vertices + axis] = points[3 * corner + axis];
      table[place] = ++vertices;
    }
    corners[corner] = table[place] - 1;
    if (2 * vertices > table.length) {
      table = new Uint32Array(4 * table.length);
      for (let vertex = 0; vertex < vertices; vertex++) table[findPlace(table, points, vertex)] = vertex + 1;
    }
  }
  checkRowCount(vertices);
  return { coordinates: points.slice(0, 3 * vertices), corners };
}

/** Where the table has the vertex that lies at a point, or has room for it. */
function findPlace(table: Uint32Array, points: Floats, point: number): number {
  // Adding zero makes the two zeros one. All that is not a number is one vertex too, or it would fill one chain.
  for (let axis = 0; axis < 3; axis++) {
    const value = points[3 * point + axis];
    scratch[axis] = Number.isNaN(value) ? Infinity : value + 0;
  }
  let hash = 0;
  for (let word = 0; word < 6; word++) {
    hash = Math.imul(hash ^ scratchWords[word], 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  for (let place = hash & (table.length - 1); ; place = (place + 1) & (table.length - 1)) {
    if (table[place] === 0 || isSamePlace(points, 3 * (table[place] - 1), 3 * point)) return place;
  }
}

function isSamePlace(points: Floats, first: number, second: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    const a = points[first + axis];
    const b = points[second + axis];
    if (a !== b && !(Number.isNaN(a) && Number.isNaN(b))) return false;
  }
  return true;
}
