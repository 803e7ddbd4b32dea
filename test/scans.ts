import { add, centroidOf, createCloud } from "../src/core/cloud/cloud.ts";
import { transformCloud } from "../src/core/cloud/pose.ts";
import { compose, invert, poseDifference, rotation, turnOnto } from "../src/core/cloud/rigid.ts";
import { surveyCloud } from "../src/core/registration/survey.ts";
import { cutAway } from "../src/core/synthetic/perturb.ts";
import { generateShape } from "../src/core/synthetic/shapes.ts";
import { runJob } from "../src/jobs/jobs.ts";
import { scatter } from "./shapes.ts";

export const register = async (pair, options) => (await runJob("register", pair, options)).result;

export const centerOf = (cloud) => add(cloud.origin, centroidOf(cloud.positions));

export const radiusOf = (cloud) => surveyCloud(cloud.positions).radius;

export const sampled = (count, place, seed) => createCloud("sampled", scatter(count, place, seed));

/** The pair with its source turned about its centroid by a rotation vector, and shifted. */
export function displaced({ source, target, targetFromSource }, turn, shift = [0, 0, 0]) {
  const motion = turnOnto(rotation(turn), centerOf(source), add(centerOf(source), shift));
  const back = invert(motion);
  return {
    source: transformCloud(source, motion),
    target,
    targetFromSource: targetFromSource ? compose(targetFromSource, back) : back,
  };
}

/** Two samples of one animal that share no point, each cut on its own side. */
export function animalPair({ name = "horse", points = [6000, 7000], cut = 0.2 } = {}) {
  const [source, target] = points.map((count, side) =>
    cutAway(generateShape(name, { seed: 1, points: count }), [0, side ? 1 : -1, 0.3], cut),
  );
  return { source, target };
}

/** How far a pose is from a pair's true one: degrees, and the way of the source's centroid in its radii. */
export function errorOf(pose, { source, targetFromSource }) {
  const { degrees, distance } = poseDifference(pose, targetFromSource, centerOf(source));
  return { degrees, radii: distance / radiusOf(source) };
}

export function numbersIn(value) {
  if (typeof value === "number") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(numbersIn) : [];
}
