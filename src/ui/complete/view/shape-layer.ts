import { concatenate, spreadIndices } from "../../../core/arrays.ts";
import type { Pose } from "../../../core/cloud/pose.ts";
import { centersOf, exposedCells, GRID_CENTER } from "../../../core/completion/grid.ts";
import { GRID, type ShapeGrid, SURFACE } from "../../../core/completion/types.ts";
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

const OUTLINE_CELLS = 300;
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

/** Some outer cells of a shape, by which to frame it or lay it out. It is not drawn. */
export function outlineLayer(probabilities: ArrayLike<number>, threshold: number, pose: Pose): CloudLayer {
  const cells = exposedCells(probabilities, threshold);
  const positions = centersOf(Array.from(spreadIndices(cells.length, OUTLINE_CELLS), (index) => cells[index]));
  return {
    ...IN_GRID,
    id: "outline",
    positions: cells.length > 0 ? positions : Float32Array.from(GRID_CENTER),
    paint: CELL_COLORS.observed,
    pose,
  };
}

/**
 * The room that a completion is likely to take: what was seen, and that turned half way round. A camera that frames
 * this stays still while the cells are refined.
 */
export function roomLayer({ states, fileFromGrid }: ShapeGrid): CloudLayer {
  const seen = outlineLayer(
    states.map((state) => Number(state === SURFACE)),
    1,
    fileFromGrid,
  );
  const turned = seen.positions.map((value, at) => (at % 3 === 2 ? value : GRID - value));
  return { ...seen, positions: concatenate([seen.positions, turned]) };
}
