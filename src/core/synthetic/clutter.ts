import { boundsOf, type Cloud, centroidOf, createCloud, fileCoordinates, scale, type Vec3 } from "../cloud/cloud.ts";
import { type Pose, transformCloud, transformPoint } from "../cloud/pose.ts";
import { compose, IDENTITY, invert, rotation, scaling, translation } from "../cloud/rigid.ts";
import { objectSize } from "../detection/object.ts";
import type { TrainingExample } from "../detection/types.ts";
import { createRandom, gaussian, type Random } from "../random.ts";
import { between } from "./between.ts";
import { type Camera, renderCloud, renderSolids } from "./depth-camera.ts";
import type { PlacedObject } from "./examples.ts";
import { buildChair, buildTable } from "./furniture.ts";
import { randomPose } from "./perturb.ts";
import type { SceneObject } from "./scene.ts";
import { box, ellipsoid, type Solid, taperedCapsule } from "./solids.ts";
import { sampleOuterSurface } from "./surface.ts";

export interface ClutterOptions {
  readonly seed: number;
  /** How many other things lie among the objects. */
  readonly clutter: number;
  /** Objects keep their z axis upward. Otherwise they are turned any way. */
  readonly isUpright?: boolean;
  /** The picture's width. It is three quarters as high. */
  readonly columns?: number;
}

export interface SeenObject extends PlacedObject {
  readonly size: number;
  readonly sceneFromObject: Pose;
  /** The share of the side towards the camera that nothing else hides. */
  readonly visible: number;
}

export interface ClutteredScene {
  /** In the ground's frame, z up, with the camera as its viewpoint. `object` numbers the objects from 1. */
  readonly scene: Cloud;
  readonly truth: SeenObject[];
}

// Lengths are in units of the objects' mean size.
/** No two things share a cell of the ground, so they may all but touch. */
const CELL = 0.03;
const GROUND_PER_THING = 0.4;
const DEPTH_NOISE = 0.002;
const FOOTPRINT_POINTS = 3000;

/** A box, a rod, a stone, a heap of stones, a chair or a table. */
function buildClutter(random: Random): Solid[] {
  const length = (): number => between(random, 0.15, 0.6);
  const stone = (center: Vec3, factor: number): Solid =>
    ellipsoid(
      center,
      randomPose(random, 0)
        .slice(0, 3)
        .map(([x, y, z]) => scale([x, y, z], factor * length())),
    );
  const offset = (): number => between(random, -0.2, 0.2);
  const builders = [
    () => [box([0, 0, 0], [length(), length(), length()])],
    () => [taperedCapsule([0, 0, 0], length() / 4, [length(), 0, 0.2 + length()], length() / 4)],
    () => [stone([0, 0, 0], 0.5)],
    () => Array.from({ length: 5 }, () => stone([offset(), offset(), offset()], 0.3)),
    () => (random() < 0.7 ? buildChair(random) : buildTable(random)),
  ];
  return builders[Math.floor(random() * builders.length)]();
}

/** Sets things down at random, within a disc that widens whenever a place is taken. */
function createPlacer(radius: number, random: Random): (points: Float32Array | Float64Array) => Pose {
  const taken = new Set<number>();
  return (points) => {
    const [middleX, middleY] = centroidOf(points);
    for (let reach = radius; ; reach *= 1.005) {
      const [away, bearing] = [reach * Math.sqrt(random()), between(random, 0, 2 * Math.PI)];
      const [x, y] = [away * Math.cos(bearing) - middleX, away * Math.sin(bearing) - middleY];
      const cells = Array.from(
        { length: points.length / 3 },
        (_, point) =>
          4096 * Math.floor((points[3 * point] + x) / CELL) + Math.floor((points[3 * point + 1] + y) / CELL),
      );
      if (cells.some((cell) => taken.has(cell))) continue;
      for (const cell of cells) taken.add(cell);
      return translation([x, y, -boundsOf(points).min[2]]);
    }
  };
}

/** One noisy depth picture, from 25° to 55° above, of whole objects that rest on a ground among other things. */
export function generateClutteredScene(
  objects: readonly TrainingExample[],
  { seed, clutter, isUpright = false, columns = 640 }: ClutterOptions,
): ClutteredScene {
  const random = createRandom(seed);
  const sizes = objects.map(({ cloud }) => objectSize(cloud));
  const unit = sizes.reduce((sum, size) => sum + size, 0) / sizes.length;
  const radius = Math.sqrt((GROUND_PER_THING * (objects.length + clutter)) / Math.PI);
  const place = createPlacer(radius, random);
  const heading = (): Pose => rotation([0, 0, between(random, 0, 2 * Math.PI)]);
  const setDown = (cloud: Cloud, turn: Pose): Pose =>
    compose(place(fileCoordinates(transformCloud(cloud, turn))), turn);

  const poses = objects.map(({ cloud }) =>
    setDown(cloud, compose(isUpright ? heading() : randomPose(random, 0), scaling(1 / unit))),
  );
  const solids = Array.from({ length: clutter }, (): SceneObject => {
    const parts = buildClutter(random);
    const sample = createCloud("clutter", sampleOuterSurface(parts, FOOTPRINT_POINTS, random));
    return { solids: parts, worldFromObject: setDown(sample, heading()), color: [0, 0, 0] };
  });
  const extent = radius + 1;
  solids.push({
    solids: [box([0, 0, -0.5], [2 * extent, 2 * extent, 1])],
    worldFromObject: IDENTITY,
    color: [0, 0, 0],
  });

  const tilt = Math.PI / 2 + (between(random, 25, 55) * Math.PI) / 180;
  const worldFromCamera = compose(
    translation([0, 0, 0.3]),
    rotation([-tilt, 0, 0]),
    translation([0, 0, -2.5 * extent]),
  );
  const camera: Camera = { columns, rows: 0.75 * columns, focalLength: 1.15 * columns };
  const layers = [
    renderSolids(solids, worldFromCamera, camera),
    ...objects.map(({ cloud }, index) => renderCloud(cloud, compose(invert(worldFromCamera), poses[index]), camera)),
  ];
  const picture = mergeLayers(layers, camera, random);
  const [{ values: numbers }] = picture.fields;
  return {
    scene: transformCloud(picture, compose(scaling(unit), worldFromCamera)),
    truth: objects.map(({ className, cloud }, index) => {
      const sceneFromObject = compose(scaling(unit), poses[index]);
      const seen = (numbers as Uint16Array).filter((number) => number === index + 1).length;
      return {
        className,
        center: transformPoint(sceneFromObject, centroidOf(fileCoordinates(cloud))),
        size: sizes[index],
        sceneFromObject,
        visible: seen / (layers[index + 1].filter(Number.isFinite).length || 1),
      };
    }),
  };
}

/** A point for each pixel's nearest layer, in the camera's frame. */
function mergeLayers(layers: readonly Float32Array[], { columns, rows, focalLength }: Camera, random: Random): Cloud {
  const coordinates: number[] = [];
  const numbers: number[] = [];
  for (let pixel = 0; pixel < columns * rows; pixel++) {
    let nearest = 0;
    for (let layer = 1; layer < layers.length; layer++)
      if (layers[layer][pixel] < layers[nearest][pixel]) nearest = layer;
    const depth = layers[nearest][pixel] + DEPTH_NOISE * gaussian(random);
    if (depth === Infinity) continue;
    const [u, v] = [(pixel % columns) - columns / 2, Math.floor(pixel / columns) - rows / 2];
    coordinates.push((u * depth) / focalLength, (v * depth) / focalLength, depth);
    numbers.push(nearest);
  }
  const fields = [{ name: "object", width: 1, values: Uint16Array.from(numbers) }];
  return createCloud("clutter", Float32Array.from(coordinates), { fields });
}
