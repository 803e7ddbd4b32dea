import type { Cloud } from "../cloud/cloud.ts";
import type { Pose } from "../cloud/pose.ts";
import { transformCloud } from "../cloud/pose.ts";
import { measureNormals } from "../features/normals.ts";
import { radiusForNeighbours } from "../spatial/spacing.ts";
import { buildTree } from "../spatial/tree.ts";
import { createRayCaster } from "./rays.ts";
import type { SceneObject } from "./scene.ts";

/** A pinhole camera that looks along its z axis. */
export interface Camera {
  readonly columns: number;
  readonly rows: number;
  /** In pixels. */
  readonly focalLength: number;
}

/** A sampled surface is drawn as discs that each reach about this many neighbours, which leaves hardly a hole. */
const NEIGHBOURS_PER_DISC = 5;
const NEIGHBOURS_PER_NORMAL = 10;

/** Each pixel's z on the nearest of some solids, or infinity. */
export function renderSolids(scene: readonly SceneObject[], worldFromCamera: Pose, camera: Camera): Float32Array {
  const { columns, rows, focalLength } = camera;
  const castRay = createRayCaster(scene, worldFromCamera);
  const hit = { range: Infinity, object: 0 };
  return new Float32Array(columns * rows).map((_, pixel) => {
    const x = ((pixel % columns) - columns / 2) / focalLength;
    const y = (Math.floor(pixel / columns) - rows / 2) / focalLength;
    const z = 1 / Math.sqrt(x * x + y * y + 1);
    castRay(x * z, y * z, z, hit);
    return hit.range * z;
  });
}

/** The same for the surface that a cloud samples. The discs of the front layer are blended, so it comes out smooth. */
export function renderCloud(cloud: Cloud, cameraFromCloud: Pose, camera: Camera): Float32Array {
  const { columns, rows, focalLength } = camera;
  const { positions, origin } = transformCloud(cloud, cameraFromCloud);
  const tree = buildTree(positions.map((value, at) => value + origin[at % 3]));
  const radius = radiusForNeighbours(tree, NEIGHBOURS_PER_DISC) ?? 0;
  const normalRadius = radiusForNeighbours(tree, NEIGHBOURS_PER_NORMAL) ?? 0;
  const { normals } = measureNormals({ tree, radius: normalRadius, withLinks: false }, 0, tree.count);

  function forEachHit(visit: (pixel: number, depth: number, weight: number) => void): void {
    for (let at = 0; at < normals.length; at += 3) {
      const [x, y, z] = tree.points.subarray(at, at + 3);
      const [nx, ny, nz] = normals.subarray(at, at + 3);
      const [u, v] = [(focalLength * x) / z + columns / 2, (focalLength * y) / z + rows / 2];
      const reach = (focalLength * radius) / z;
      for (let row = Math.max(0, Math.ceil(v - reach)); row < Math.min(rows, v + reach); row++) {
        for (let column = Math.max(0, Math.ceil(u - reach)); column < Math.min(columns, u + reach); column++) {
          const rayX = (column - columns / 2) / focalLength;
          const rayY = (row - rows / 2) / focalLength;
          const depth = (nx * x + ny * y + nz * z) / (nx * rayX + ny * rayY + nz);
          const slack = 1 - ((depth * rayX - x) ** 2 + (depth * rayY - y) ** 2 + (depth - z) ** 2) / radius ** 2;
          if (slack > 0) visit(row * columns + column, depth, slack * slack);
        }
      }
    }
  }

  const front = new Float32Array(columns * rows).fill(Infinity);
  forEachHit((pixel, depth) => {
    front[pixel] = Math.min(front[pixel], depth);
  });
  const sums = new Float64Array(front.length);
  const weights = new Float64Array(front.length);
  forEachHit((pixel, depth, weight) => {
    if (depth > front[pixel] + radius) return;
    sums[pixel] += weight * depth;
    weights[pixel] += weight;
  });
  return front.map((depth, pixel) => (weights[pixel] > 0 ? sums[pixel] / weights[pixel] : depth));
}
