import { Box3, type Matrix4, Vector3 } from "three";
import type { Vec3 } from "../core/cloud/cloud.ts";
import type { PlacedPoints } from "./content.ts";
import { bulkRange, sampleLayers } from "./sample.ts";
import { type UpDirection, worldFromHomeView } from "./up-direction.ts";

export interface Placement {
  /** Takes the place of the cloud's own origin. For one with a pose, it is a shift after that. */
  readonly origin: Vec3;
  /** A place for the cloud's name, just under it. */
  readonly foot: Vec3;
}

/** Of the grid: about that of the viewer. */
const GRID_ASPECT = 1.25;
/** A cell's size over its largest cloud's, which leaves room for captions. */
const CELL_MARGIN = 1.2;
/** The most points by which clouds are measured. */
const SAMPLE = { ofOne: 600, ofAll: 20_000 };

function boxInView(layer: PlacedPoints, worldFromView: Matrix4, sample = SAMPLE.ofOne): Box3 {
  const viewFromWorld = worldFromView.clone().transpose();
  const points = sampleLayers([layer], sample).map((point) => point.applyMatrix4(viewFromWorld));
  const [x, y, z] = [0, 1, 2].map((axis) => bulkRange(points.map((point) => point.getComponent(axis))));
  return new Box3(new Vector3(x[0], y[0], z[0]), new Vector3(x[1], y[1], z[1]));
}

/** The shift that puts one cloud just left of another in the first view. */
export function shiftBeside(moving: PlacedPoints, fixed: PlacedPoints, up: UpDirection): Vec3 {
  const worldFromView = worldFromHomeView(up);
  const [from, to] = [moving, fixed].map((layer) => boxInView(layer, worldFromView));
  const shift = to.getCenter(new Vector3()).sub(from.getCenter(new Vector3()));
  shift.x -= (CELL_MARGIN * (from.max.x - from.min.x + to.max.x - to.min.x)) / 2;
  return shift.applyMatrix4(worldFromView).toArray();
}

/** Lays clouds out, at their true sizes, in rows that face the first view. */
export function placeSideBySide(clouds: readonly Omit<PlacedPoints, "origin">[], up: UpDirection): Placement[] {
  const worldFromView = worldFromHomeView(up);
  const sample = Math.min(SAMPLE.ofOne, Math.ceil(SAMPLE.ofAll / clouds.length));
  const boxes = clouds.map(({ positions, pose }) =>
    boxInView({ positions, pose, origin: [0, 0, 0] }, worldFromView, sample),
  );
  const largest = boxes.reduce((size, box) => size.max(box.getSize(new Vector3())), new Vector3());
  // Clouds with no width or height, such as single points, still get a cell each.
  const least = largest.length() / 4 || 1;
  const width = Math.max(largest.x, least) * CELL_MARGIN;
  const height = Math.max(largest.y, least) * CELL_MARGIN;
  const rows = Math.max(1, Math.round(Math.sqrt((clouds.length * width) / (height * GRID_ASPECT))));
  const columns = Math.ceil(clouds.length / rows);

  return boxes.map((box, index) => {
    const row = Math.floor(index / columns);
    const inRow = Math.min(columns, clouds.length - row * columns);
    const foot = new Vector3(((index % columns) - (inRow - 1) / 2) * width, -row * height, 0);
    const origin = foot.clone().sub(box.getCenter(new Vector3()).setY(box.min.y));
    return { origin: origin.applyMatrix4(worldFromView).toArray(), foot: foot.applyMatrix4(worldFromView).toArray() };
  });
}
