import { addressesOf, kernels, scratch } from "../simd/kernels.ts";

/** Queries copied to scratch memory at a time. */
const TILE_QUERIES = 256;

/** Q·Rᵀ: the dot product of each query with each row. Their `width`, and the number of rows, are multiples of 4. */
export function rowProducts(queries: Float32Array | Uint8Array, rows: Float32Array, width: number): Float32Array {
  const [queryCount, rowCount] = [queries.length / width, rows.length / width];
  const tile = scratch({
    queries: [Float32Array, TILE_QUERIES * width],
    rows: [Float32Array, rows.length],
    products: [Float32Array, TILE_QUERIES * rowCount],
  });
  const at = addressesOf(tile);
  tile.rows.set(rows);
  const products = new Float32Array(queryCount * rowCount);
  for (let first = 0; first < queryCount; first += TILE_QUERIES) {
    const count = Math.min(TILE_QUERIES, queryCount - first);
    tile.queries.set(queries.subarray(first * width, (first + count) * width));
    for (let query = 0; query < count; query++)
      kernels.dotWithRows(
        at.queries + 4 * width * query,
        at.rows,
        rowCount,
        4 * width,
        at.products + 4 * rowCount * query,
      );
    products.set(tile.products.subarray(0, count * rowCount), first * rowCount);
  }
  return products;
}
