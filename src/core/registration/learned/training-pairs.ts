import { gatherRows } from "../../arrays.ts";
import { createCloud, scale } from "../../cloud/cloud.ts";
import type { Pose } from "../../cloud/pose.ts";
import { movePositions } from "../../cloud/pose.ts";
import { compose, invert, rotation, translation } from "../../cloud/rigid.ts";
import { rowsOf, type Tensors, vectorOf } from "../../neural/tensors.ts";
import { type Random, shuffledIndices } from "../../random.ts";
import { between } from "../../synthetic/between.ts";
import { addNoise, cutAway, randomDirection, randomPose } from "../../synthetic/perturb.ts";
import { type Framed, framePair, toFramedPose } from "./sampling.ts";

/** How the two clouds of a training pair may differ, at most. With neither, they hold the same points. */
export interface Damage {
  /** The share that a plane cuts from each. */
  readonly crop: number;
  /** The standard deviation, in the shape's radius. */
  readonly noise: number;
}

export interface TrainingPair extends Framed {
  readonly targetFromSource: Pose;
}

const MOST_POINTS = 1024;
/** Each cloud draws between this share of the most points and all, and as few of the other's as it can. */
const LEAST_DRAWN = 0.5;
const MOST_STRETCH = 1.2;
/** The paper's three angles of up to 45° make a turn of up to 86°. */
const MOST_DEGREES = 86;

/** Two made-up scans of a shape that fills the unit ball, as a network of that radius sees them. */
export function makeTrainingPair(
  shape: Float32Array,
  { crop, noise }: Damage,
  radius: number,
  random: Random,
): TrainingPair {
  const varied = movePositions(shape, compose(randomPose(random, 0), randomStretch(random)));
  const count = shape.length / 3;
  const sigma = noise * random();
  const isSame = crop === 0 && noise === 0;
  const drawn = Math.floor(Math.min(count, MOST_POINTS) * (isSame ? 1 : between(random, LEAST_DRAWN, 1)));
  const order = shuffledIndices(count, random);
  const scan = (indices: Uint32Array): Float32Array => {
    const points = createCloud("", gatherRows(varied, 3, indices));
    return addNoise(cutAway(points, randomDirection(random), crop * Math.sqrt(random())), sigma, random).positions;
  };
  const target = scan(order.subarray(0, drawn));
  const source = isSame ? target : scan(order.subarray(count - drawn));
  const truth = randomMotion(random, MOST_DEGREES * random(), 0);
  const framed = framePair({ source: movePositions(source, invert(truth)), target }, radius);
  return { ...framed, targetFromSource: toFramedPose(framed, truth) };
}

/** A turn by so many degrees and a shift by so much, each in any direction. */
export function randomMotion(random: Random, degrees: number, shift: number): Pose {
  return compose(
    translation(scale(randomDirection(random), shift)),
    rotation(scale(randomDirection(random), (degrees * Math.PI) / 180)),
  );
}

/** Along the axes, with a mirror half of the time: a few shapes then stand for many. */
function randomStretch(random: Random): Pose {
  const [x, y, z] = [0, 1, 2].map(() => MOST_STRETCH ** between(random, -1, 1));
  return [
    [random() < 0.5 ? -x : x, 0, 0, 0],
    [0, y, 0, 0],
    [0, 0, z, 0],
    [0, 0, 0, 1],
  ];
}

/** A pose as a loss reads it. */
export function truthTensors(pose: Pose): Tensors {
  const rows = pose.slice(0, 3);
  return {
    rotations: rowsOf(Float32Array.from(rows.flatMap((row) => row.slice(0, 3))), 3),
    shifts: vectorOf(rows.map((row) => row[3])),
  };
}
