import type { Field } from "./cloud.ts";

export interface Mesh {
  /** x, y, z of each vertex. A triangle with a vertex that is not finite has no area. */
  readonly coordinates: Float32Array | Float64Array;
  readonly fields: readonly Field[];
  /** The three vertices of each triangle. */
  readonly triangles: Uint32Array;
}

export interface MeshOptions {
  /** What a mesh gives: samples of its surface, for analysis, or its own vertices. */
  readonly mesh?: "surface" | "vertices";
  /** Makes the samples at least this close, in the file's units, as far as 20 million of them can. */
  readonly spacing?: number;
}

/** Enough to look solid on a screen, and few enough that a folder of meshes fits in memory. */
const USUAL_SAMPLES = 100_000;
const MOST_SAMPLES = 20_000_000;
/** Fewer vertices than this are too few to stand for a surface. */
const LEAST_SCAN_VERTICES = 5000;
/** In a scan, this share of the area lies in triangles whose edges are at most so many mean spacings long. */
const EVEN_SHARE = 0.95;
const EVEN_EDGE_IN_SPACINGS = 3;

/** The shape of one triangle at a time. */
export class TriangleShape {
  area = 0;
  /** Its vertices, in their order, turned so that the edge from the first to the second is the longest. */
  readonly corners = new Uint32Array(3);
  readonly normal = new Float64Array(3);
  squaredBase = 0;
  /** Where along that edge, from 0 to 1, the third vertex stands. */
  foot = 0;
  private readonly mesh: Mesh;

  constructor(mesh: Mesh) {
    this.mesh = mesh;
  }

  measure(triangle: number): void {
    const { corners, normal } = this;
    const { coordinates, triangles } = this.mesh;
    let first = 0;
    this.squaredBase = 0;
    for (let corner = 0; corner < 3; corner++) {
      const squared = this.squaredEdge(triangles[3 * triangle + corner], triangles[3 * triangle + ((corner + 1) % 3)]);
      if (squared > this.squaredBase) {
        this.squaredBase = squared;
        first = corner;
      }
    }
    for (let corner = 0; corner < 3; corner++) corners[corner] = triangles[3 * triangle + ((first + corner) % 3)];
    const from = 3 * corners[0];
    const baseX = coordinates[3 * corners[1]] - coordinates[from];
    const baseY = coordinates[3 * corners[1] + 1] - coordinates[from + 1];
    const baseZ = coordinates[3 * corners[1] + 2] - coordinates[from + 2];
    const sideX = coordinates[3 * corners[2]] - coordinates[from];
    const sideY = coordinates[3 * corners[2] + 1] - coordinates[from + 1];
    const sideZ = coordinates[3 * corners[2] + 2] - coordinates[from + 2];
    normal[0] = baseY * sideZ - baseZ * sideY;
    normal[1] = baseZ * sideX - baseX * sideZ;
    normal[2] = baseX * sideY - baseY * sideX;
    const length = Math.sqrt(normal[0] ** 2 + normal[1] ** 2 + normal[2] ** 2);
    for (let axis = 0; axis < 3; axis++) normal[axis] /= length;
    this.area = Number.isFinite(length) ? length / 2 : 0;
    this.foot = (baseX * sideX + baseY * sideY + baseZ * sideZ) / this.squaredBase;
  }

  private squaredEdge(from: number, to: number): number {
    const { coordinates } = this.mesh;
    let sum = 0;
    for (let axis = 0; axis < 3; axis++) sum += (coordinates[3 * to + axis] - coordinates[3 * from + axis]) ** 2;
    return sum;
  }
}

/** The area of the triangles that have no edge longer than `longestEdge`. */
export function areaOf(mesh: Mesh, longestEdge = Infinity): number {
  const shape = new TriangleShape(mesh);
  let area = 0;
  for (let triangle = 0; 3 * triangle < mesh.triangles.length; triangle++) {
    shape.measure(triangle);
    if (shape.squaredBase <= longestEdge ** 2) area += shape.area;
  }
  return area;
}

/** How many samples suit a mesh. None where its vertices serve better, as those of a scan that was saved with faces. */
export function samplesFor(mesh: Mesh, spacing = Infinity): number {
  const vertices = mesh.coordinates.length / 3;
  const area = areaOf(mesh);
  if (area === 0) return 0;
  const needed = Math.min(Math.ceil(area / spacing ** 2), MOST_SAMPLES);
  if (vertices >= LEAST_SCAN_VERTICES) {
    if (countUsedVertices(mesh) < vertices / 2) return 0;
    const isEven = areaOf(mesh, EVEN_EDGE_IN_SPACINGS * Math.sqrt(area / vertices)) >= EVEN_SHARE * area;
    if (isEven && vertices >= needed) return 0;
  }
  return Math.max(USUAL_SAMPLES, vertices, needed);
}

function countUsedVertices({ coordinates, triangles }: Mesh): number {
  const isUsed = new Uint8Array(coordinates.length / 3);
  let used = 0;
  for (let corner = 0; corner < triangles.length; corner++) {
    used += 1 - isUsed[triangles[corner]];
    isUsed[triangles[corner]] = 1;
  }
  return used;
}
