import { scale, type Vec3 } from "../cloud/cloud.ts";
import { type Context, stage } from "../context.ts";
import { thinToCells } from "./cells.ts";
import { type Facets, measureFacets } from "./facets.ts";
import { feetOfAll } from "./footprint.ts";
import { chooseGround, type SidedPlane } from "./ground.ts";
import { findPlanes } from "./planes.ts";
import { flagsOf } from "./regions.ts";
import { measureRoughCells, smoothRoughWalls } from "./rough-walls.ts";
import type { Sheet } from "./sheet.ts";
import { measureTerrain } from "./terrain.ts";
import { findWalls, type Wall } from "./walls.ts";
import { Slabs } from "./zones.ts";

/** What would be the background of a cloud, if the cloud is a scene and not an object with a flat side. */
export interface Background {
  readonly facets: Facets;
  readonly ground: Sheet;
  /** Which the ground has grown from. */
  readonly groundPlane: SidedPlane;
  /** Of the largest few planes, whatever they are. */
  readonly planarArea: number;
  readonly walls: readonly Wall[];
  /** Of each cell over the ground. */
  readonly heights: Float32Array;
  /** From each cell to the nearest wall or ceiling. Zero just behind an outer one. */
  readonly clearances: Float32Array;
  /** `CLEAR`, `FRINGE` or `INSIDE` for each point. */
  readonly zones: Uint8Array;
  /** Typical for the ground. */
  readonly distance: number;
}

export const STAGE = "Finding the background";

/** A larger cloud gets more cells, as it usually shows a larger scene. */
const LEAST_CELLS = 12_000;
const POINTS_PER_CELL = 50;
/** Planes that are tried. */
const MOST_GROUNDS = 8;
const MOST_WALLS = 24;

/** Null when the cloud has no large plane. */
export async function findBackground(
  positions: Float32Array,
  { up, distance: givenDistance }: { up?: Vec3; distance?: number },
  context: Context,
): Promise<Background | null> {
  const wanted = Math.max(LEAST_CELLS, positions.length / 3 / POINTS_PER_CELL);
  const facets = measureFacets(await thinToCells(positions, wanted, stage(context, STAGE, 0, 0.5)));
  const planes = findPlanes(facets, MOST_GROUNDS);
  if (planes.length === 0) return null;
  const roughness = await measureRoughCells(facets, stage(context, STAGE, 0.6, 0.7));
  let groundPlane = chooseGround(facets, planes, roughness.isRough, up);
  let terrain = measureTerrain(facets, groundPlane);
  if (terrain.isUpsideDown) {
    groundPlane = { ...groundPlane, normal: scale(groundPlane.normal, -1) };
    terrain = measureTerrain(facets, groundPlane);
  }
  const { ground, feet, heights } = terrain;
  const slabs = new Slabs(facets, givenDistance);
  const distance = slabs.add(ground, feet);

  const smoothed = smoothRoughWalls(facets, roughness, groundPlane.normal);
  const walls = findWalls(smoothed, ground, heights, findPlanes(smoothed, MOST_WALLS, ground.members));
  const isSettled = flagsOf(facets.count, ground.members);
  for (const wall of walls) for (const cell of wall.members) isSettled[cell] = 1;
  const clearances = new Float32Array(facets.count).fill(Infinity);
  for (const wall of walls) {
    const isNear = (cell: number): boolean =>
      Math.abs(wall.placed[3 * cell + 2]) < 3 * facets.radii[cell] + (givenDistance ?? 0);
    const wallFeet = feetOfAll(facets, wall, (cell) => isNear(cell) || (!isSettled[cell] && !wall.isOuter));
    slabs.add(wall, wallFeet);
    for (let cell = 0; cell < facets.count; cell++) {
      const depth = wall.placed[3 * cell + 2];
      const aside = wallFeet.asides[cell];
      const clearance =
        wall.isOuter && depth > -wall.top / 4 ? Math.max(0, depth) : Math.max(Math.abs(depth), aside / 3);
      clearances[cell] = Math.min(clearances[cell], Math.max(0, clearance - wall.warp));
    }
  }
  return {
    facets,
    ground,
    groundPlane,
    planarArea: planes.reduce((sum, { area }) => sum + area, 0),
    walls,
    heights,
    clearances,
    zones: slabs.zonesOf(positions),
    distance,
  };
}
