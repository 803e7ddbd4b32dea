import { BufferAttribute, BufferGeometry, DataTexture, LinearFilter } from "three";
import { bytesOf, gatherRows } from "../core/arrays.ts";
import { type OverlayLayer, packHex } from "./content.ts";

/** Two triangles, of corners that are listed in two rows. */
const QUAD = [0, 1, 2, 2, 1, 3];

function painted(positions: Float32Array, paint: OverlayLayer["paint"]): BufferGeometry {
  const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(positions, 3));
  return typeof paint === "string"
    ? geometry
    : geometry.setAttribute("paint", new BufferAttribute(bytesOf(paint), 4, true));
}

/** Lines are one pixel wide on most graphics cards, so a stroke is a band. The shader moves its corners sideways by `uv.x`. */
function strokeGeometry({ positions, paint }: OverlayLayer): BufferGeometry {
  const strokes = positions.length / 6;
  const ends = new Uint32Array(4 * strokes).map((_, corner) => corner >> 1);
  const along = new Float32Array(12 * strokes).map((_, at) => {
    const start = 6 * Math.floor(at / 12) + (at % 3);
    return positions[start + 3] - positions[start];
  });
  const sides = new Float32Array(8 * strokes).map((_, at) => (at & 2) - 1);
  const corners = new Uint32Array(6 * strokes).map((_, at) => 4 * Math.floor(at / 6) + QUAD[at % 6]);
  return painted(gatherRows(positions, 3, ends), typeof paint === "string" ? paint : gatherRows(paint, 1, ends))
    .setAttribute("along", new BufferAttribute(along, 3))
    .setAttribute("uv", new BufferAttribute(sides, 2))
    .setIndex(new BufferAttribute(corners, 1));
}

export function overlayGeometry(layer: OverlayLayer): BufferGeometry {
  if (layer.shape === "strokes") return strokeGeometry(layer);
  if (layer.shape !== "sheet") return painted(layer.positions, layer.paint);
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(layer.positions, 3))
    .setAttribute("uv", new BufferAttribute(Float32Array.of(0, 0, 1, 0, 0, 1, 1, 1), 2))
    .setIndex(QUAD);
}

export function sheetTexture({ paint, columns = 1 }: OverlayLayer): DataTexture {
  const cells = typeof paint === "string" ? Uint32Array.of(packHex("#ffffff")) : paint;
  const texture = new DataTexture(bytesOf(cells), columns, cells.length / columns);
  return Object.assign(texture, { magFilter: LinearFilter, minFilter: LinearFilter, needsUpdate: true });
}
