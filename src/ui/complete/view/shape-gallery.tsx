import { type ReactElement, useMemo } from "react";
import { add, scale, type Vec3 } from "../../../core/cloud/cloud.ts";
import { transformPoint } from "../../../core/cloud/pose.ts";
import { compose, IDENTITY, invert, rotation, translation } from "../../../core/cloud/rigid.ts";
import { GRID_CENTER } from "../../../core/completion/grid.ts";
import type { ShapeGrid } from "../../../core/completion/types.ts";
import { thresholdOf } from "../../../state/complete/display.ts";
import { useOptions } from "../../../state/options.ts";
import { placeSideBySide } from "../../../viewer/side-by-side.ts";
import { UP_DIRECTIONS } from "../../../viewer/up-direction.ts";
import { useLook } from "../../viewport/look.ts";
import { Viewport } from "../../viewport/viewport.tsx";
import { meshCells } from "./cell-mesh.ts";
import { sideView } from "./sensors.ts";
import { CELL_LIGHTING, framingLayer, shapeLayer } from "./shape-layer.ts";

/** More would be specks, and hold up the threshold's slider. */
const MOST_SHOWN = 16;
/** An upright drum in the grid that holds most shapes. Each gets this much room, whatever the threshold leaves of it. */
const ROOM = Float32Array.from(
  [0, 1, 2, 3, 4, 5, 6, 7].flatMap((step) =>
    [-10, 13].flatMap((height) =>
      add(GRID_CENTER, [12 * Math.cos((step * Math.PI) / 4), 12 * Math.sin((step * Math.PI) / 4), height]),
    ),
  ),
);

interface Props {
  readonly shapes: readonly Pick<ShapeGrid, "probabilities">[];
  /** What all of them share. */
  readonly grid: Omit<ShapeGrid, "probabilities">;
  /** Where they were seen from. They are turned to show the other side too. */
  readonly sensor?: Vec3;
  readonly captionOf: (index: number) => string;
  readonly onChoose: (index: number) => void;
}

/** Shapes in rows, upright as the network has them. A click chooses one. */
export function ShapeGallery({ shapes, grid, sensor, captionOf, onChoose }: Props): ReactElement {
  const { blank } = useLook(undefined, "single");
  const threshold = useOptions(thresholdOf);
  const places = useMemo(() => {
    const front = sensor && sideView(GRID_CENTER, transformPoint(invert(grid.fileFromGrid), sensor), "+Z");
    const bearing = ([x, y]: Vec3): number => Math.atan2(y, x);
    const turn = front ? rotation([0, 0, bearing(UP_DIRECTIONS["+Z"].home) - bearing(front)]) : IDENTITY;
    const centred = compose(turn, translation(scale(GRID_CENTER, -1)));
    const rooms = shapes.slice(0, MOST_SHOWN).map(() => ({ positions: ROOM, pose: centred }));
    return placeSideBySide(rooms, "+Z").map(({ origin, foot }) => ({
      foot,
      pose: compose(translation(origin), centred),
    }));
  }, [shapes, grid, sensor]);
  const clouds = useMemo(
    () =>
      places.map(({ pose }, index) =>
        shapeLayer(
          String(index),
          meshCells({ ...grid, probabilities: shapes[index].probabilities }, threshold, true),
          pose,
        ),
      ),
    [places, shapes, grid, threshold],
  );
  const content = {
    ...blank,
    up: "+Z" as const,
    bare: true,
    eyeDome: CELL_LIGHTING * blank.eyeDome,
    clouds,
    framed: places.map(({ pose }) => framingLayer(ROOM, pose)),
    labels: places.map(({ foot }, index) => ({
      id: String(index),
      text: captionOf(index),
      position: foot,
      onPress: () => onChoose(index),
    })),
    legends:
      places.length < shapes.length ? [{ title: `${places.length} of ${shapes.length} shown`, swatches: [] }] : [],
  };
  return <Viewport panes={[{ id: "gallery", content, onPick: (point) => point && onChoose(Number(point.cloudId)) }]} />;
}
