import { viewOf } from "../reading.ts";

/** Eighty bytes of anything, then the number of triangles. */
export const STL_HEADER_BYTES = 84;
const TRIANGLE_BYTES = 50;

/** The triangles that a binary file's header promises, and those that its size has room for. */
export function stlTriangles(header: Uint8Array, fileBytes: number): { promised: number; held: number } {
  return {
    promised: viewOf(header).getUint32(STL_HEADER_BYTES - 4, true),
    held: (fileBytes - STL_HEADER_BYTES) / TRIANGLE_BYTES,
  };
}
