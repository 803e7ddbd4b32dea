import { gatherRows } from "../../arrays.ts";
import { scale, type Vec3 } from "../../cloud/cloud.ts";
import { type Context, defineStep, serialContext } from "../../context.ts";
import { createRandom, gaussian, type Random } from "../../random.ts";
import { buildVoxelGrid } from "../../spatial/voxel-grid.ts";
import { between } from "../../synthetic/between.ts";
import { randomDirection, randomPose } from "../../synthetic/perturb.ts";
import { box, ellipsoid, type Solid, taperedCapsule } from "../../synthetic/solids.ts";
import { sampleOuterSurface } from "../../synthetic/surface.ts";
import { describeExamples, type ExampleKeypoints, joinInstances } from "../instances.ts";
import type { Instances, KeypointSettings } from "../types.ts";
import { shadeRadius, viewDirection, visiblePoints } from "./visibility.ts";

const SHAPES = 48;
const VIEWS_PER_SHAPE = 3;
const INSTANCES_PER_VIEW = 140;
const SHAPES_PER_RANGE = 6;
/** A shape has this many points for each voxel in the square of a feature radius, up to a limit. */
const POINTS_PER_VOXEL = 100;
const MOST_POINTS = 3000;
/** Up to this much noise, in normal radii. */
const NOISE = 0.08;

// Lengths are in feature radii.
function buildPlainShape(kind: number, random: Random): Solid[] {
  const length = (least: number, most: number): number => least * (most / least) ** random();
  const place = (reach: number): Vec3 => scale(randomDirection(random), reach * random());
  const block = (reach: number): Solid => box(place(reach), [length(0.2, 3), length(1, 4), length(2, 5)]);
  const bar = (along: number): Solid => {
    const width = length(0.2, 0.5);
    return box(place(1.5), [along === 0 ? 4 : width, along === 1 ? 4 : width, along === 2 ? 4 : width]);
  };
  const pebble = (reach: number): Solid =>
    ellipsoid(
      place(reach),
      randomPose(random, 0)
        .slice(0, 3)
        .map(([x, y, z]) => scale([x, y, z], length(0.5, 2.4))),
    );
  const rod = (): Solid => {
    const radius = length(0.3, 1.5);
    return taperedCapsule([0, 0, 0], radius, scale(randomDirection(random), between(random, 2, 5)), radius);
  };
  const kinds = [
    () => [block(0)],
    () => [box([0, 0, 0], [5, 5, length(0.02, 0.3)])],
    () => [pebble(0)],
    () => [rod()],
    () => [pebble(2), pebble(2), pebble(2)],
    () => [block(1.5), bar(0), bar(1), bar(2)],
  ];
  return kinds[kind % kinds.length]();
}

function viewPlainShape(
  shape: number,
  { voxel, normalRadius, featureRadius, up }: KeypointSettings,
): ExampleKeypoints[] {
  const random = createRandom(shape);
  const noise = NOISE * normalRadius * random() ** 2;
  const points = Math.min(MOST_POINTS, Math.ceil(POINTS_PER_VOXEL * (featureRadius / voxel) ** 2));
  const sample = sampleOuterSurface(buildPlainShape(shape, random), points, random);
  const noisy = sample.map((value) => value * featureRadius + noise * gaussian(random));
  const { centroids } = buildVoxelGrid(noisy, voxel, [0, 0, 0]);
  const radius = shadeRadius(centroids) ?? voxel;
  return Array.from({ length: VIEWS_PER_SHAPE }, (_, view): ExampleKeypoints => {
    const seen = visiblePoints(centroids, viewDirection(view + random() - 0.5, VIEWS_PER_SHAPE, shape, up), radius);
    return {
      name: "shape",
      positions: gatherRows(centroids, 3, seen),
      center: [0, 0, 0],
      classIndex: 0,
      exampleIndex: 0,
    };
  });
}

const plainStep = defineStep("plain-shapes", async (settings: KeypointSettings, first, end) => {
  const views = Array.from({ length: end - first }, (_, rank) => viewPlainShape(first + rank, settings)).flat();
  return joinInstances(await describeExamples(views, settings, INSTANCES_PER_VIEW, serialContext()));
});

/** Views of blocks, sheets, bars, rods and pebbles. Things like them lie about in any scene, so looking like them proves nothing. */
export function describePlainShapes(settings: KeypointSettings, context: Context): Promise<Instances[]> {
  return context.map(plainStep, settings, { count: SHAPES, size: SHAPES_PER_RANGE });
}
