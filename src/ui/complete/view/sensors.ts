import { add, cross, dot, normalized, scale, subtract, type Vec3 } from "../../../core/cloud/cloud.ts";
import { transformPoint } from "../../../core/cloud/pose.ts";
import { GRID_CENTER } from "../../../core/completion/grid.ts";
import type { Completion, ShapeGrid } from "../../../core/completion/types.ts";
import type { CloudLayer, Content } from "../../../viewer/content.ts";
import { UP_DIRECTIONS, type UpDirection } from "../../../viewer/up-direction.ts";
import { arrow, boldLines } from "../../shared/shapes.ts";
import type { Theme } from "../../shared/theme.ts";
import { CELL_COLORS } from "../wording.ts";

/** In cells from the grid's centre. Sensors stand much further off, where the object would be a speck. */
const SENSOR_REACH = 20;
const ARROW_CELLS = 5;
/** The first view: how far round from the sensor, in radians, and how steeply it looks down. */
const FIRST_VIEW = { turn: 1.9, rise: 0.45 };

export function centerOfGrid({ fileFromGrid }: ShapeGrid): Vec3 {
  return transformPoint(fileFromGrid, GRID_CENTER);
}

/** Where a sensor is drawn: in its true direction from the object, but near it. */
export function drawnAt(completion: Completion, sensor: Vec3): Vec3 {
  const center = centerOfGrid(completion);
  return add(center, scale(normalized(subtract(sensor, center)), SENSOR_REACH * completion.cellSize));
}

/** A point for each sensor, where it is drawn. Without `sensors`, they are those of the views. */
export function sensorLayer(
  completion: Completion,
  sensors: readonly { readonly position: Vec3 }[] = completion.viewpoints,
): CloudLayer {
  const origin = centerOfGrid(completion);
  const radius = SENSOR_REACH * completion.cellSize;
  const positions = Float32Array.from(
    sensors.flatMap(({ position }) => subtract(drawnAt(completion, position), origin)),
  );
  return {
    id: "sensors",
    positions,
    origin,
    paint: CELL_COLORS.observed,
    diameter: radius,
    sphere: { center: [0, 0, 0], radius },
  };
}

/** A direction from which both the side that a sensor saw and the one that it did not are in sight. */
export function sideView(center: Vec3, sensor: Vec3, direction: UpDirection): Vec3 | undefined {
  const { up } = UP_DIRECTIONS[direction];
  const away = subtract(sensor, center);
  const level = subtract(away, scale(up, dot(away, up)));
  if (dot(level, level) === 0) return undefined;
  const front = normalized(level);
  const turned = add(scale(front, Math.cos(FIRST_VIEW.turn)), scale(cross(up, front), Math.sin(FIRST_VIEW.turn)));
  return add(turned, scale(up, FIRST_VIEW.rise));
}

/** An arrow towards the object from each viewpoint. */
export function viewpointMarks(completion: Completion, theme: Theme): Pick<Content, "overlays" | "labels"> {
  const center = centerOfGrid(completion);
  const feet = completion.viewpoints.map(({ position }) => drawnAt(completion, position));
  const arrows = feet.flatMap((foot) =>
    arrow(foot, normalized(subtract(center, foot)), ARROW_CELLS * completion.cellSize),
  );
  return {
    overlays: boldLines("viewpoints", arrows, theme.text, theme.background),
    labels: feet.map((position, index) => ({
      id: `view ${index}`,
      text: `View ${index + 1}`,
      position,
      marker: { color: theme.text, hollow: true },
    })),
  };
}
