import { gatherRows, spreadIndices } from "../../../core/arrays.ts";
import { add, scale, subtract, type Vec3 } from "../../../core/cloud/cloud.ts";
import { posedTrainingCloud } from "../../../core/detection/exports.ts";
import type { OrientedBox, Peak, SceneKeypoints } from "../../../core/detection/types.ts";
import type { Search } from "../../../state/workspace.ts";
import { packHex } from "../../../viewer/content.ts";
import { cornersOf, edgesBetween } from "../../shared/box/box.ts";
import type { ClassColor } from "../../shared/palette.ts";
import type { CloudOverlay } from "./vote-layers.ts";

const UNIT_CORNERS = cornersOf({ min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] });
/** More would hide the points that they are to be compared with. */
const MOST_POSED_DOTS = 1500;
const ENDS_OF_BOX = 24;
/** Of the box of a peak that is no detection, from 0 to 255. */
const FAINT = 120;

function edgesAbout(origin: Vec3, { center, axes, sides }: OrientedBox): number[] {
  const corners = UNIT_CORNERS.map((corner) =>
    axes.map((axis, at) => scale(axis, corner[at] * sides[at])).reduce(add, subtract(center, origin)),
  );
  return edgesBetween(corners).flat(2);
}

/** The peaks' boxes, in their classes' colours. Those of an early project have none. */
export function boxStrokes(
  id: string,
  peaks: readonly Peak[],
  origin: Vec3,
  classColor: ClassColor,
  pixels: number,
): CloudOverlay {
  const boxed = peaks.filter(({ box }) => box);
  const colors = boxed.map((peak) => packHex(classColor(peak.class), peak.status === "found" ? 255 : FAINT));
  return {
    id,
    shape: "strokes",
    pixels,
    positions: Float32Array.from(boxed.flatMap(({ box }) => edgesAbout(origin, box))),
    paint: new Uint32Array(ENDS_OF_BOX * boxed.length).map((_, end) => colors[Math.floor(end / ENDS_OF_BOX)]),
  };
}

/** The training cloud where a peak's pose puts it. */
export function posedDots({ model: { model }, result }: Search, peak: Peak, paint: string): CloudOverlay | undefined {
  const posed = posedTrainingCloud(model, peak);
  if (!posed) return undefined;
  const shift = subtract(posed.origin, result.origin);
  const positions = gatherRows(posed.positions, 3, spreadIndices(posed.count, MOST_POSED_DOTS)).map(
    (value, at) => value + shift[at % 3],
  );
  return { id: "posed example", shape: "dots", pixels: 4, diameter: 0.6 * model.settings.voxel, positions, paint };
}

export function supportTest(
  { count, keypointOfPoint }: SceneKeypoints,
  support: Uint32Array,
): (point: number) => boolean {
  const isSupport = new Uint8Array(count);
  for (const keypoint of support) isSupport[keypoint] = 1;
  return (point) => isSupport[keypointOfPoint[point]] === 1;
}
