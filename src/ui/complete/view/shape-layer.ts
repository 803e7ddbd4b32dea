import { concatenate, spreadIndices } from "../../../core/arrays.ts";
import type { Pose } from "../../../core/cloud/pose.ts";
import { centersOf, GRID_CENTER } from "../../../core/completion/grid.ts";
import { CELLS, GRID, type ShapeGrid, SURFACE } from "../../../core/completion/types.ts";
import { type CloudLayer, type Legend, packColor, packHex } from "../../../viewer/content.ts";
import { CELL_COLORS } from "../wording.ts";
import type { CellMesh } from "./cell-mesh.ts";

export function cellLegend({ observed, inferred }: typeof CELL_COLORS): Legend {
  return {
    title: "Cells",
    swatches: [
      { color: observed, text: "Observed" },
      { color: inferred, text: "Inferred" },
    ],
  };
}

/** Cells carry their own shading, and need less than points. */
export const CELL_LIGHTING = 0.55;

const FRAMED_CELLS = 300;
const IN_GRID = { origin: [0, 0, 0], diameter: 0, sphere: { center: GRID_CENTER, radius: GRID } } as const;

/** `pose` takes the grid's frame to where it is drawn. */
export function shapeLayer(
  id: string,
  { positions, lights, observed }: CellMesh,
  pose: Pose,
  colors = CELL_COLORS,
): CloudLayer {
  const [seen, unseen] = [packHex(colors.observed), packHex(colors.inferred)];
  const paint = (vertex: number): number => {
    const color = observed[vertex] ? seen : unseen;
    const light = lights[Math.floor(vertex / 3)];
    return packColor(light * (color & 255), light * ((color >> 8) & 255), light * ((color >> 16) & 255));
  };
  return { ...IN_GRID, id, positions, paint, pose, isMesh: true };
}

/** Points of the grid for the camera to frame. They are not drawn. */
export function framingLayer(positions: Float32Array, pose: Pose): CloudLayer {
  return { ...IN_GRID, id: "room", positions, paint: CELL_COLORS.observed, pose };
}

/**
 * The room that a completion is likely to take: what was seen, and that turned half way round. A camera that frames
 * this stays still while the cells are refined.
 */
export function roomLayer({ states, fileFromGrid }: ShapeGrid): CloudLayer {
  const cells: number[] = [];
  for (let cell = 0; cell < CELLS; cell++) if (states[cell] === SURFACE) cells.push(cell);
  const seen = centersOf(Array.from(spreadIndices(cells.length, FRAMED_CELLS), (index) => cells[index]));
  const turned = seen.map((value, at) => (at % 3 === 2 ? value : GRID - value));
  return framingLayer(concatenate([seen, turned]), fileFromGrid);
}
