import { type Cells, NEIGHBOURS } from "./cells.ts";
import { DisjointSets } from "./disjoint-sets.ts";

export function flagsOf(count: number, members: Uint32Array): Uint8Array {
  const flags = new Uint8Array(count);
  for (let at = 0; at < members.length; at++) flags[members[at]] = 1;
  return flags;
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
