import { concatenate, gatherRows } from "../arrays.ts";
import { requireAnalysable } from "../cloud/checks.ts";
import { add, type Cloud, createCloud, DEFAULT_VIEWPOINT, subtract, type Vec3, vectorAt } from "../cloud/cloud.ts";
import { movePositions, transformPoint } from "../cloud/pose.ts";
import { invert } from "../cloud/rigid.ts";
import { InputError } from "../errors.ts";
import { scatteredIndices } from "../segmentation/frames.ts";
import { LEAST_POINTS } from "./types.ts";
import { squaredGridAround } from "./voxels/frame.ts";
import { visibleFrom } from "./voxels/observe.ts";
import { fillGaps } from "./voxels/solid.ts";
import { isAmid } from "./voxels/viewpoint.ts";

const MOST_POINTS = 50_000;
/** With fewer points than this, a model has gaps that a sensor would see through. */
const LEAST_OPAQUE_POINTS = 10_000;

/** What a sensor at `position` would see of a whole model, in the model's coordinates. */
export function scanFrom(cloud: Cloud, position: Vec3): Cloud {
  requireAnalysable(cloud, LEAST_POINTS);
  const sample = gatherRows(cloud.positions, 3, scatteredIndices(cloud.count, MOST_POINTS));
  const gridFromCloud = squaredGridAround(sample);
  const own = movePositions(sample, gridFromCloud);
  const sensor = transformPoint(gridFromCloud, subtract(position, cloud.origin));
  if (!sensor.every(Number.isFinite) || isAmid(own, sensor))
    throw new InputError(`${cloud.name}: Scan it from a position outside it.`);
  const surface = cloud.count < LEAST_OPAQUE_POINTS ? concatenate([own, fillGaps(own)]) : own;
  const seen = movePositions(gatherRows(surface, 3, visibleFrom(surface, sensor)), invert(gridFromCloud));
  const coordinates = new Float64Array(seen.length);
  for (let point = 0; 3 * point < seen.length; point++)
    coordinates.set(add(cloud.origin, vectorAt(seen, point)), 3 * point);
  return createCloud(`Scan of ${cloud.name}`, coordinates, { viewpoint: { ...DEFAULT_VIEWPOINT, position } });
}
