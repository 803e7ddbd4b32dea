import { gatherRows } from "../../src/core/arrays.ts";
import { type Cloud, createCloud } from "../../src/core/cloud/cloud.ts";
import { type Pose, transformCloud } from "../../src/core/cloud/pose.ts";
import { compose, rotation, translation } from "../../src/core/cloud/rigid.ts";
import { createRandom, gaussian, type Random, shuffledIndices } from "../../src/core/random.ts";
import { between } from "../../src/core/synthetic/between.ts";
import type { KnownPair } from "../../src/core/synthetic/known-pairs.ts";
import { cutAway, randomDirection, randomPose } from "../../src/core/synthetic/perturb.ts";

/**
 * `clean` and `noisy` are the paper's, where both clouds hold the same points. The others cut and jitter each cloud
 * alone, and the last first deals the shape's points out between the two.
 */
export type Protocol = "clean" | "noisy" | "hard" | "hard, any rotation" | "hard, own points";

const SIGMA = 0.01;
const MOST_JITTER = 0.05;
const CUT = 0.3;

export function makePair(shape: Cloud, protocol: Protocol, seed: number): KnownPair {
  const random = createRandom(seed);
  const targetFromSource = protocol === "hard, any rotation" ? randomPose(random, 0.5) : paperPose(random);
  const shared = shuffle(protocol === "noisy" ? jitter(shape, random) : shape, random);
  const [source, target] = [0, 1].map((side) => {
    if (!protocol.startsWith("hard")) return shuffle(shared, random);
    const half = shared.positions.length / 2;
    const own =
      protocol === "hard, own points"
        ? createCloud(shape.name, shared.positions.slice(side * half, (side + 1) * half))
        : shared;
    return shuffle(jitter(cutAway(own, randomDirection(random), CUT), random), random);
  });
  return { source, target: transformCloud(target, targetFromSource), targetFromSource };
}

/** R = Rx·Ry·Rz with each angle up to 45°, and a shift of up to 0.5 either way along each axis. */
function paperPose(random: Random): Pose {
  const [x, y, z] = [0, 1, 2].map(() => between(random, 0, Math.PI / 4));
  const shift = (): number => between(random, -0.5, 0.5);
  return compose(
    translation([shift(), shift(), shift()]),
    rotation([x, 0, 0]),
    rotation([0, y, 0]),
    rotation([0, 0, z]),
  );
}

function jitter({ name, positions }: Cloud, random: Random): Cloud {
  const offset = (): number => Math.max(-MOST_JITTER, Math.min(MOST_JITTER, SIGMA * gaussian(random)));
  return createCloud(
    name,
    positions.map((value) => value + offset()),
  );
}

function shuffle({ name, positions, count }: Cloud, random: Random): Cloud {
  return createCloud(name, gatherRows(positions, 3, shuffledIndices(count, random)));
}

/** The paper's errors: the differences of the three Euler angles, in degrees and unwrapped, and of the shifts. */
export function paperErrors(found: Pose, truth: Pose): Record<"angles" | "shifts", number[]> {
  const anglesOf = ([first, second, third]: Pose): number[] => [
    Math.atan2(-second[2], third[2]),
    Math.asin(Math.max(-1, Math.min(1, first[2]))),
    Math.atan2(-first[1], first[0]),
  ];
  const trueAngles = anglesOf(truth);
  return {
    angles: anglesOf(found).map((angle, axis) => ((angle - trueAngles[axis]) * 180) / Math.PI),
    shifts: [0, 1, 2].map((axis) => found[axis][3] - truth[axis][3]),
  };
}
