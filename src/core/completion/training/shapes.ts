import { concatenate } from "../../arrays.ts";
import type { Cloud, Vec3 } from "../../cloud/cloud.ts";
import { movePositions } from "../../cloud/pose.ts";
import { rotation } from "../../cloud/rigid.ts";
import type { Context } from "../../context.ts";
import type { TrainingExample } from "../../detection/types.ts";
import { gaussian, type Random, shuffledIndices } from "../../random.ts";
import { between } from "../../synthetic/between.ts";
import { ellipsoid, type Solid, taperedCapsule } from "../../synthetic/solids.ts";
import { sampleOuterSurface } from "../../synthetic/surface.ts";
import type { ShapeNetsInput, UpChoice } from "../types.ts";
import { squaredGridAround } from "../voxels/frame.ts";
import { fillGaps } from "../voxels/solid.ts";
import { findStances } from "../voxels/stance.ts";

/** A whole shape on its squared grid. */
export interface Shape {
  /** Its own points, and then those that close the gaps. */
  readonly points: Float32Array;
  readonly ownCount: number;
  /** Its class's index, or the number of classes if it is of none. */
  readonly label: number;
}

export interface ShapeSet {
  /** For each class. */
  readonly whole: readonly (readonly Shape[])[];
  readonly damaged: readonly (readonly Shape[])[];
  readonly strangers: readonly Shape[];
}

const POINTS_PER_SHAPE = 4096;
const VALIDATION_SHARE = 0.08;
/** Fewer shapes of a class than this cannot spare one for validation. */
const LEAST_SHAPES_TO_SPARE = 8;
/** Made-up strangers: at least so many, or one for so many examples. */
const LEAST_MADE_UP = 24;
const EXAMPLES_PER_MADE_UP = 16;

export function pick<Item>(items: ArrayLike<Item>, random: Random): Item {
  return items[Math.floor(random() * items.length)];
}

export function placeShape(upright: Float32Array, label: number): Shape {
  const own = movePositions(upright, squaredGridAround(upright));
  return { points: concatenate([own, fillGaps(own)]), ownCount: own.length / 3, label };
}

/** Reads the clouds as `classify` would, and holds some of each kind out. */
export function prepareShapes(
  { examples, damaged = [], background = [] }: ShapeNetsInput,
  classes: readonly string[],
  up: UpChoice | undefined,
  random: Random,
  context: Context,
): { training: ShapeSet; validation: ShapeSet } {
  let done = 0;
  const read = (cloud: Cloud, label: number): Shape => {
    context.progress("Reading the shapes", done++ / (examples.length + damaged.length + background.length));
    return placeShape(findStances(cloud, up, POINTS_PER_SHAPE)[0].parts[0], label);
  };
  const byClass = (all: readonly TrainingExample[]): Shape[][][] =>
    classes.map((name, label) =>
      holdOut(
        all.filter(({ className }) => className === name).map(({ cloud }) => read(cloud, label)),
        random,
      ),
    );
  const whole = byClass(examples);
  const madeUp = Array.from({ length: Math.max(LEAST_MADE_UP, examples.length / EXAMPLES_PER_MADE_UP) }, (_, index) =>
    placeShape(STRANGER_MAKERS[index % STRANGER_MAKERS.length](random), classes.length),
  );
  const strangers = holdOut([...background.map((cloud) => read(cloud, classes.length)), ...madeUp], random);
  const partial = byClass(damaged);
  const [training, validation] = [0, 1].map((side) => ({
    whole: whole.map((sides) => sides[side]),
    damaged: partial.map((sides) => sides[side]),
    strangers: strangers[side],
  }));
  return { training, validation };
}

function holdOut(shapes: readonly Shape[], random: Random): Shape[][] {
  const shuffled = Array.from(shuffledIndices(shapes.length, random), (index) => shapes[index]);
  const held = shapes.length < LEAST_SHAPES_TO_SPARE ? 0 : Math.ceil(VALIDATION_SHARE * shapes.length);
  return [shuffled.slice(held), shuffled.slice(0, held)];
}

function anyVector(random: Random, spread: number): Vec3 {
  return [spread * gaussian(random), spread * gaussian(random), spread * gaussian(random)];
}

function makeLumps(random: Random): Float32Array {
  const lump = (): Solid => {
    const axes = rotation(anyVector(random, 2)).slice(0, 3);
    const lengths = axes.map(() => between(random, 0.3, 1));
    return ellipsoid(
      anyVector(random, 0.4),
      axes.map(([x, y, z], axis) => [x * lengths[axis], y * lengths[axis], z * lengths[axis]]),
    );
  };
  const rod = (): Solid => {
    const radius = between(random, 0.04, 0.3);
    return taperedCapsule(anyVector(random, 0.3), radius, anyVector(random, 1), radius);
  };
  const solids = Array.from({ length: between(random, 1, 6) }, () => (random() < 0.5 ? lump() : rod()));
  return sampleOuterSurface(solids, 1500, random);
}

function makeScatter(random: Random, sides: readonly number[], draw: Random): Float32Array {
  return Float32Array.from({ length: 3 * Math.round(between(random, 300, 3000)) }, (_, at) => sides[at % 3] * draw());
}

/** Things that are of no class that anyone would train: lumps and rods, noise, and bare sheets. */
const STRANGER_MAKERS: readonly ((random: Random) => Float32Array)[] = [
  makeLumps,
  (random) => makeScatter(random, [1, between(random, 0.5, 1), between(random, 0.5, 1.5)], () => gaussian(random)),
  makeLumps,
  (random) => {
    const sheet = makeScatter(random, [1, between(random, 0.3, 1), 0.02 * random()], random);
    return movePositions(sheet, rotation([pick([0, Math.PI / 2, Math.PI * random()], random), 0, 0]));
  },
];
