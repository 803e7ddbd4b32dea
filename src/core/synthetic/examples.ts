import { type Cloud, centroidOf, createCloud, fileCoordinates, type Vec3 } from "../cloud/cloud.ts";
import { transformCloud } from "../cloud/pose.ts";
import type { TrainingExample } from "../detection/types.ts";
import { createRandom, type Random } from "../random.ts";
import type { AnimalName } from "./anatomy.ts";
import { between } from "./between.ts";
import { type Color, packColor } from "./color.ts";
import { addNoise, joinClouds } from "./perturb.ts";
import { standingAt } from "./scene.ts";
import { generateShape } from "./shapes.ts";
import { visitLattice } from "./solids.ts";

export interface PlacedObject {
  readonly className: string;
  /** The mean of the object's points in the scene. */
  readonly center: Vec3;
}

export interface DetectionExample {
  readonly training: TrainingExample[];
  readonly scene: Cloud;
  readonly truth: PlacedObject[];
}

const CAST: readonly { readonly name: AnimalName; readonly coat: Color }[] = [
  { name: "horse", coat: [176, 106, 66] },
  { name: "dog", coat: [204, 176, 140] },
  { name: "giraffe", coat: [228, 168, 66] },
  { name: "elephant", coat: [142, 152, 172] },
];
const GRASS: Color = [116, 146, 106];

const TRAINING_POSES = 3;
const ANIMAL_POINTS = 6000;
const GROUND_POINTS = 20000;
/** Metres. The animals stand on a ring, wide enough that none touches another whichever way they face. */
const RING_RADIUS = 1.9;
const GROUND_RADIUS = 3.1;
const NOISE_SIGMA = 0.002;

/** Four kinds of animal in three poses each, and a lawn on which one of each kind stands in a new pose. */
export function generateDetectionExample(seed: number): DetectionExample {
  const random = createRandom(seed);
  let shapeSeed = Math.floor(random() * 2 ** 30);
  const nextAnimal = (name: AnimalName): Cloud => generateShape(name, { seed: shapeSeed++, points: ANIMAL_POINTS });

  const training = CAST.flatMap(({ name }) =>
    Array.from({ length: TRAINING_POSES }, (_, pose) => ({
      className: name,
      cloud: { ...nextAnimal(name), name: `${name}-${pose + 1}` },
    })),
  );

  const firstBearing = between(random, 0, 2 * Math.PI);
  const animals = CAST.map(({ name }, place) => {
    const bearing = firstBearing + (2 * Math.PI * place) / CAST.length;
    return addNoise(standOnRing(nextAnimal(name), bearing, random), NOISE_SIGMA, random);
  });
  const ground = addNoise(generateLawn(random), NOISE_SIGMA, random);

  const rgb = Uint32Array.from([
    ...animals.flatMap((animal, place) => paint(animal, CAST[place].coat, random)),
    ...paint(ground, GRASS, random),
  ]);
  return {
    training,
    scene: { ...joinClouds("animals", [...animals, ground]), fields: [{ name: "rgb", width: 1, values: rgb }] },
    truth: animals.map((animal) => ({ className: animal.name, center: centroidOf(fileCoordinates(animal)) })),
  };
}

/** The animal walks roughly along the ring, so that no two face the same way. */
function standOnRing(animal: Cloud, bearing: number, random: Random): Cloud {
  const heading = bearing + Math.PI / 2 + between(random, -0.6, 0.6);
  return transformCloud(
    animal,
    standingAt([RING_RADIUS * Math.cos(bearing), RING_RADIUS * Math.sin(bearing), 0], heading),
  );
}

function generateLawn(random: Random): Cloud {
  const coordinates: number[] = [];
  visitLattice(GROUND_POINTS, random, (u, v) => {
    const radius = GROUND_RADIUS * Math.sqrt(u);
    coordinates.push(radius * Math.cos(2 * Math.PI * v), radius * Math.sin(2 * Math.PI * v), 0);
  });
  return createCloud("lawn", Float32Array.from(coordinates));
}

/** One opaque 0xAARRGGBB a point: lighter with height, as under the sky, and slightly mottled. */
function paint(cloud: Cloud, color: Color, random: Random): number[] {
  const coordinates = fileCoordinates(cloud);
  return Array.from({ length: cloud.count }, (_, point) => {
    const light = 0.8 + 0.25 * Math.min(1, coordinates[3 * point + 2]) + between(random, -0.04, 0.04);
    return packColor(color, light);
  });
}
