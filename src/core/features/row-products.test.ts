import { Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { createRandom } from "../random.ts";
import { rowProducts } from "./row-products.ts";

test.each([
  [1, 4, 4],
  [300, 32, 128],
  [7, 8, 3000],
])("the products of %d queries with %d rows of %d are those of a matrix", (queryCount, rowCount, width) => {
  const random = createRandom(1);
  const [queries, rows] = [queryCount, rowCount].map((count) =>
    new Float32Array(count * width).map(() => random() - 0.5),
  );
  const expected = Matrix.from1DArray(queryCount, width, queries).mmul(
    Matrix.from1DArray(rowCount, width, rows).transpose(),
  );
  const found = Matrix.from1DArray(queryCount, rowCount, rowProducts(queries, rows, width));
  expect(found.sub(expected).abs().max()).toBeLessThan(1e-4);
});
