import { type Cloud, createCloud, type Field } from "../cloud/cloud.ts";
import type { Pose } from "../cloud/pose.ts";
import { gaussian, type Random } from "../random.ts";
import { packColor } from "./color.ts";
import { type CastRay, createRayCaster, type Hit } from "./rays.ts";
import type { SceneObject } from "./scene.ts";
import { visitLattice } from "./solids.ts";

export interface Scanner {
  readonly worldFromScanner: Pose;
  /** The lowest and highest ray, in radians above the scanner's xy plane. It sweeps all around its z axis. */
  readonly elevations: readonly [lowest: number, highest: number];
  /** Met to about a percent. */
  readonly points: number;
  /** The standard deviation of a range, in metres. */
  readonly rangeNoise: number;
}

/** Rays cast to measure the share that meet something. */
const SURVEY_RAYS = 4000;

/**
 * What a laser scanner sees of a scene, in colour and in the scanner's own frame. Rays are spread evenly over the
 * directions, so near surfaces get more points, and hidden ones none.
 */
export function scanScene(name: string, scene: readonly SceneObject[], scanner: Scanner, random: Random): Cloud {
  const { worldFromScanner, elevations, points, rangeNoise } = scanner;
  const castRay = createRayCaster(scene, worldFromScanner);
  let surveyHits = 0;
  sweep(castRay, elevations, SURVEY_RAYS, random, () => surveyHits++);
  const rays = surveyHits > 0 ? Math.round((points * SURVEY_RAYS) / surveyHits) : 0;

  const palette = scene.map(({ color }) => packColor(color, 1));
  const coordinates = new Float32Array(3 * rays);
  const objects = new Uint32Array(rays);
  let count = 0;
  sweep(castRay, elevations, rays, random, (x, y, z, { range, object }) => {
    const measured = range + rangeNoise * gaussian(random);
    coordinates[3 * count] = measured * x;
    coordinates[3 * count + 1] = measured * y;
    coordinates[3 * count + 2] = measured * z;
    objects[count++] = object;
  });
  const field = (name: string, valueOfObject: readonly number[]): Field => ({
    name,
    width: 1,
    values: objects.subarray(0, count).map((object) => valueOfObject[object]),
  });
  const labels = scene.map(({ label = 0 }) => label);
  const numbers = labels.map((label, object) => label && object + 1);
  const truth = labels.some(Boolean) ? [field("label", labels), field("object", numbers)] : [];
  return createCloud(name, coordinates.slice(0, 3 * count), { fields: [field("rgb", palette), ...truth] });
}

function sweep(
  castRay: CastRay,
  elevations: Scanner["elevations"],
  rays: number,
  random: Random,
  onHit: (x: number, y: number, z: number, hit: Hit) => void,
): void {
  const [lowest, highest] = elevations.map(Math.sin);
  const hit: Hit = { range: Infinity, object: 0 };
  visitLattice(rays, random, (u, v) => {
    const z = lowest + u * (highest - lowest);
    const ring = Math.sqrt(1 - z * z);
    const x = ring * Math.cos(2 * Math.PI * v);
    const y = ring * Math.sin(2 * Math.PI * v);
    castRay(x, y, z, hit);
    if (hit.range < Infinity) onHit(x, y, z, hit);
  });
}
