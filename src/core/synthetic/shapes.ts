import { boundsOf, type Cloud, createCloud } from "../cloud/cloud.ts";
import { createRandom, type Random } from "../random.ts";
import { ANATOMIES } from "./anatomy.ts";
import { poseAnimal } from "./animals.ts";
import { buildChair, buildTable } from "./furniture.ts";
import type { Solid } from "./solids.ts";
import { sampleOuterSurface } from "./surface.ts";

export const SHAPE_NAMES = ["horse", "dog", "cat", "giraffe", "elephant", "chair", "table"] as const;

export type ShapeName = (typeof SHAPE_NAMES)[number];

export interface ShapeOptions {
  /** Chooses the pose and the proportions, which do not depend on `points`. */
  readonly seed: number;
  readonly points: number;
}

/**
 * A whole shape in metres, facing +x and standing on z = 0 near the origin. Furniture has its real size; the animals
 * are a set of figurines, each about 1.3 to 2.5 m in its longest direction.
 */
export function generateShape(name: ShapeName, { seed, points }: ShapeOptions): Cloud {
  const random = createRandom(seed);
  const coordinates = sampleOuterSurface(buildSolids(name, random), points, random);
  const floor = boundsOf(coordinates).min[2];
  for (let at = 2; at < coordinates.length; at += 3) coordinates[at] -= floor;
  return createCloud(name, coordinates);
}

export function buildSolids(name: ShapeName, random: Random): Solid[] {
  if (name === "chair") return buildChair(random);
  if (name === "table") return buildTable(random);
  return poseAnimal(ANATOMIES[name], random);
}
