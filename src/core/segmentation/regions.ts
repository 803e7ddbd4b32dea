import { gatherRows } from "../arrays.ts";
import { indicesWhere } from "../cloud/subset.ts";
import { type Cells, NEIGHBOURS } from "./cells.ts";
import { DisjointSets } from "./disjoint-sets.ts";
import { evenChoice } from "./frames.ts";

export function flagsOf(count: number, members: Uint32Array): Uint8Array {
  const flags = new Uint8Array(count);
  for (let at = 0; at < members.length; at++) flags[members[at]] = 1;
  return flags;
}

/** As `filter`, which is several times slower on typed arrays. */
export function cellsWhere(cells: Uint32Array, passes: (cell: number) => boolean): Uint32Array {
  return gatherRows(
    cells,
    1,
    indicesWhere(cells.length, (at) => passes(cells[at])),
  );
}

/** The share of some cells that pass a test, going by a sample. */
export function shareOf(cells: Uint32Array, passes: (cell: number) => boolean): number {
  const sample = evenChoice(cells, 200);
  return cellsWhere(sample, passes).length / sample.length;
}

/** Splits some cells into regions that hang together through neighbours. */
export function findRegions(
  { count, neighbours }: Cells,
  members: Uint32Array,
  areLinked?: (first: number, second: number) => boolean,
): Uint32Array[] {
  const isMember = flagsOf(count, members);
  const sets = new DisjointSets(count);
  for (const cell of members) {
    for (let at = NEIGHBOURS * cell; at < NEIGHBOURS * (cell + 1); at++) {
      if (isMember[neighbours[at]] && (areLinked?.(cell, neighbours[at]) ?? true)) sets.join(cell, neighbours[at]);
    }
  }
  return sets.list(members);
}
