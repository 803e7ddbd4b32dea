import { gatherRows } from "../arrays.ts";
import type { Cloud } from "../cloud/cloud.ts";
import { IDENTITY } from "../cloud/rigid.ts";
import { indicesWhere } from "../cloud/subset.ts";
import { NearestSearch } from "../spatial/nearest.ts";
import { buildTree } from "../spatial/tree.ts";
import type { Segmentation } from "./segment.ts";

export interface SegmentationScore {
  /** For each true object, its intersection over union with the segment that fits it best. */
  readonly overlaps: Map<number, number>;
  /** Segments that are no object's best. */
  readonly extraSegments: number;
}

/** Compares segments with the truth: each point's object, or 0 for the background. */
export function scoreSegmentation(
  { segmentOfPoint, count }: Segmentation,
  objectOfPoint: ArrayLike<number>,
): SegmentationScore {
  const segmentSizes = new Uint32Array(count);
  const objects = new Map<number, { size: number; shared: Uint32Array }>();
  segmentOfPoint.forEach((segment, point) => {
    if (segment >= 0) segmentSizes[segment]++;
    if (objectOfPoint[point] === 0) return;
    const object = objects.get(objectOfPoint[point]) ?? { size: 0, shared: new Uint32Array(count) };
    objects.set(objectOfPoint[point], object);
    object.size++;
    if (segment >= 0) object.shared[segment]++;
  });
  const overlaps = new Map<number, number>();
  const matched = new Set<number>();
  for (const [object, { size, shared }] of objects) {
    const ratios = Array.from(shared, (both, segment) => both / (size + segmentSizes[segment] - both));
    const best = Math.max(0, ...ratios);
    overlaps.set(object, best);
    if (best > 0) matched.add(ratios.indexOf(best));
  }
  return { overlaps, extraSegments: count - matched.size };
}

/** The true objects that lie at least `distance` from every other. */
export function findApartObjects(
  { positions, count }: Cloud,
  objectOfPoint: ArrayLike<number>,
  distance: number,
): number[] {
  const pointsWhere = (passes: (object: number) => boolean): Float32Array =>
    gatherRows(
      positions,
      3,
      indicesWhere(count, (point) => passes(objectOfPoint[point])),
    );
  const objects = [...new Set(Array.from(objectOfPoint))].filter((object) => object !== 0);
  return objects.filter((object) => {
    const others = buildTree(pointsWhere((other) => other !== 0 && other !== object));
    const search = new NearestSearch(
      others,
      pointsWhere((other) => other === object),
    );
    search.find(IDENTITY, distance);
    return search.slots.every((slot) => slot < 0);
  });
}
