import { gatherRows } from "../arrays.ts";
import { dot, type Vec3, vectorAt } from "../cloud/cloud.ts";
import type { Context } from "../context.ts";
import { type Cells, NEIGHBOURS, thinToCells } from "./cells.ts";
import { type Facets, measureFacets, ROUGH, scatterOf } from "./facets.ts";

/** The cosine between a wall's normal and the ground's is less than this. */
export const UPRIGHT = 0.35;
/** Cells in one coarse cell. */
const COARSER = 10;
/** At the coarser scale noise keeps less than this share of its curvature, and a corner keeps all. */
const FLATTENED = 0.9;

/** A depth camera rounds a far wall into layers as far apart as the cells, and only a coarser thinning sees a surface. */
export interface Roughness {
  /** Its points are the fine cells. */
  readonly coarse: Facets;
  /** For each fine cell: it lies in scatter, or among rough facets that flatten out together. */
  readonly isRough: Uint8Array;
}

export async function measureRoughCells(facets: Facets, context: Context): Promise<Roughness> {
  const coarse = measureFacets(await thinToCells(facets.points, facets.count / COARSER, context));
  const flattens = meanRoughness(facets, coarse).map((fine, parent) =>
    Number(fine > 3 * ROUGH || (fine > ROUGH && coarse.curvatures[parent] < FLATTENED * fine)),
  );
  return { coarse, isRough: new Uint8Array(gatherRows(flattens, 1, coarse.cellOfPoint)) };
}

/** The facets, with coarse ones for rough cells. Only upright ones are taken: shrubs and cars would be rough ground. */
export function smoothRoughWalls(facets: Facets, { coarse, isRough }: Roughness, up: Vec3): Facets {
  const [normals, spreads, curvatures, slacks, noises] = [
    facets.normals,
    facets.spreads,
    facets.curvatures,
    facets.slacks,
    facets.noises,
  ].map((values) => values.slice());
  for (let cell = 0; cell < facets.count; cell++) {
    if (!isRough[cell]) continue;
    const parent = coarse.cellOfPoint[cell];
    const normal = vectorAt(coarse.normals, parent);
    if (Math.abs(dot(normal, up)) > UPRIGHT) continue;
    normals.set(normal, 3 * cell);
    spreads.set(coarse.spreads.subarray(6 * parent, 6 * parent + 6), 6 * cell);
    curvatures[cell] = coarse.curvatures[parent];
    slacks[cell] = coarse.slacks[parent];
    noises[cell] = scatterOf(coarse.radii[parent], coarse.curvatures[parent]);
  }
  return { ...facets, normals, spreads, curvatures, slacks, noises };
}

/** The mean curvature of the fine facets in each coarse one. */
function meanRoughness({ count, curvatures }: Facets, coarse: Cells): Float32Array {
  const sums = new Float32Array(coarse.count);
  const counts = new Float32Array(coarse.count);
  for (let cell = 0; cell < count; cell++) {
    sums[coarse.cellOfPoint[cell]] += curvatures[cell];
    counts[coarse.cellOfPoint[cell]]++;
  }
  return sums.map((own, parent) => {
    let [sum, terms] = [own, counts[parent]];
    for (let at = NEIGHBOURS * parent; at < NEIGHBOURS * (parent + 1); at++) {
      sum += sums[coarse.neighbours[at]];
      terms += counts[coarse.neighbours[at]];
    }
    return sum / terms;
  });
}
