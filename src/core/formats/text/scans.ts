import type { PointTable } from "../columns.ts";

/** Where a file has several scans, adds the field `scan`, which numbers them from 1. `starts` are their first rows. */
export function withScanNumbers(table: PointTable, starts: readonly number[]): PointTable {
  if (starts.length < 2) return table;
  const values = new (starts.length < 2 ** 8 ? Uint8Array : Uint32Array)(table.coordinates.length / 3);
  for (const [scan, start] of starts.entries()) values.fill(scan + 1, start, starts[scan + 1]);
  return { ...table, fields: [...table.fields, { name: "scan", width: 1, values }] };
}
