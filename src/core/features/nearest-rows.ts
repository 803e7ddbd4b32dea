import { groupByKey, membersOf } from "../arrays.ts";
import { addressesOf, kernels, scratch } from "../simd/kernels.ts";

/** `keep` entries a query, nearest first. Where there were too few rows, the index is -1. */
export interface NearestRows {
  readonly indices: Int32Array;
  readonly squaredDistances: Int32Array;
}

/** Rows of `width` bytes, a multiple of 8, stored bucket after bucket. */
export interface BucketedRows {
  readonly rows: Uint8Array;
  readonly width: number;
  /** Bucket `b` is the rows from `starts[b]` up to `starts[b + 1]`. */
  readonly starts: Uint32Array;
}

/** Rows copied to scratch memory at a time: few enough to stay in the processor's cache. */
const TILE_ROWS = 512;

/**
 * Each query's nearest rows within the buckets listed for it. `buckets` holds the same number for every query, and
 * -1 for none. Distances are whole numbers, so the result is exact.
 */
export function nearestInBuckets(
  queries: Uint8Array,
  buckets: Int32Array,
  { rows, width, starts }: BucketedRows,
  keep: number,
): NearestRows {
  const queryCount = queries.length / width;
  const bucketsPerQuery = buckets.length / queryCount;
  const tile = scratch({
    queries: [Uint8Array, queries.length],
    rows: [Uint8Array, (TILE_ROWS + 3) * width],
    indices: [Int32Array, queryCount * keep],
    squaredDistances: [Int32Array, queryCount * keep],
  });
  tile.queries.set(queries);
  tile.indices.fill(-1);
  tile.squaredDistances.fill(2 ** 31 - 1);
  const at = addressesOf(tile);
  const compareWithTile = (visitors: Uint32Array, first: number, rowCount: number): void => {
    for (let visitor = 0; visitor < visitors.length; visitor++) {
      const query = (visitors[visitor] / bucketsPerQuery) | 0;
      const list = 4 * keep * query;
      kernels.keepNearestRows(
        at.queries + query * width,
        at.rows,
        rowCount,
        width,
        first,
        at.indices + list,
        at.squaredDistances + list,
        keep,
      );
    }
  };
  const visits = groupByKey(buckets, starts.length - 1);
  for (let bucket = 0; bucket < starts.length - 1; bucket++) {
    const visitors = membersOf(visits, bucket);
    for (let first = starts[bucket]; first < starts[bucket + 1] && visitors.length > 0; first += TILE_ROWS) {
      const rowCount = Math.min(TILE_ROWS, starts[bucket + 1] - first);
      tile.rows.set(rows.subarray(first * width, (first + rowCount) * width));
      compareWithTile(visitors, first, rowCount);
    }
  }
  return { indices: tile.indices.slice(), squaredDistances: tile.squaredDistances.slice() };
}

/** Each query's nearest among all the rows. */
export function nearestRows(queries: Uint8Array, rows: Uint8Array, width: number, keep: number): NearestRows {
  const starts = Uint32Array.of(0, rows.length / width);
  return nearestInBuckets(queries, new Int32Array(queries.length / width), { rows, width, starts }, keep);
}
