import { add, distance, scale, type Vec3 } from "../../cloud/cloud.ts";
import type { Electorate, GaussianVotes } from "./votes.ts";

/** A centre for one class, and its linear score. */
export interface Summit {
  readonly classIndex: number;
  readonly center: Vec3;
  readonly linear: number;
}

const MOST_STEPS = 30;
/** As shares of the class's size: how far a climb goes on one gathering of votes, and the step at which it stops. */
const MARGIN = 0.08;
const SETTLED = 0.003;

/** The score at a place, and its gradient over the curvature that the positive votes give it there. */
function slopeAt({ count, positions, radii, weights }: GaussianVotes, place: Vec3): { linear: number; step: Vec3 } {
  const [placeX, placeY, placeZ] = place;
  let linear = 0;
  let curvature = 0;
  let sumX = 0;
  let sumY = 0;
  let sumZ = 0;
  for (let vote = 0; vote < count; vote++) {
    const x = positions[3 * vote] - placeX;
    const y = positions[3 * vote + 1] - placeY;
    const z = positions[3 * vote + 2] - placeZ;
    const inverseSquaredRadius = 1 / (radii[vote] * radii[vote]);
    const slack = 1 - (x * x + y * y + z * z) * inverseSquaredRadius;
    if (slack <= 0) continue;
    const cubed = weights[vote] * slack * slack * slack;
    const pull = cubed * inverseSquaredRadius;
    linear += cubed * slack;
    curvature += (pull + Math.abs(pull)) / 2;
    sumX += pull * x;
    sumY += pull * y;
    sumZ += pull * z;
  }
  return { linear, step: scale([sumX, sumY, sumZ], curvature > 0 ? 1 / curvature : 0) };
}

/**
 * Gradient ascent to the nearest maximum. With positive votes alone the first step is that of mean shift. Negative
 * votes void its guarantee, so a step is taken only if it raises the score, and is halved until it does.
 */
export function climb(electorate: Electorate, classIndex: number, start: Vec3): Summit {
  const size = electorate.features.scale * electorate.mixtures.classes[classIndex].size;
  const margin = MARGIN * size;
  let gatheredAt = start;
  let votes = electorate.votesNear(classIndex, start, margin);
  let center = start;
  let here = slopeAt(votes, center);
  let stride = 1.5;
  for (let step = 0; step < MOST_STEPS; step++) {
    const length = Math.hypot(...here.step);
    stride = Math.min(stride, margin / length);
    if (!(stride * length >= SETTLED * size)) break;
    const next = add(center, scale(here.step, stride));
    if (distance(next, gatheredAt) > margin) {
      gatheredAt = next;
      votes = electorate.votesNear(classIndex, next, margin);
    }
    const there = slopeAt(votes, next);
    const isHigher = there.linear > here.linear;
    stride *= isHigher ? 1.25 : 0.5;
    if (isHigher) [center, here] = [next, there];
  }
  return { classIndex, center, linear: here.linear };
}
