import { describe, expect, test } from "vitest";
import { distance } from "../../cloud/cloud.ts";
import { serialContext } from "../../context.ts";
import { createRandom, gaussian } from "../../random.ts";
import { buildTree } from "../../spatial/tree.ts";
import { randomPose } from "../../synthetic/perturb.ts";
import { DESCRIPTOR_LENGTH } from "../descriptor.ts";
import { latticeAround, maximiseOnLattice } from "./branch-and-bound.ts";
import { calibrate } from "./candidates.ts";
import { climb } from "./climb.ts";
import { samplePrismField } from "./field.ts";
import { fitMixtures } from "./generative.ts";
import { fitMixture } from "./mixture.ts";
import { GAUSSIANS_PER_WORD } from "./model.ts";
import { computeUprightFrames } from "./upright.ts";
import { Electorate, sumVotes } from "./votes.ts";
import { footprintAt, scoreFootprint } from "./window.ts";

const WORDS = 5;
const FEATURES = 60;
const floats = (length, value) => Float32Array.from({ length }, (_, at) => value(at));

/** Two classes with weights of both signs, and features that are turned every way. */
function randomElectorate(seed, scale = 1) {
  const random = createRandom(seed);
  const model = {
    settings: { zeroScore: 0.1 },
    classes: [{ size: 2 }, { size: 3 }],
    gaussians: floats(4 * WORDS * GAUSSIANS_PER_WORD, (at) => (at % 4 < 3 ? 2 * random() - 1 : 0.3 + random())),
    weights: floats(2 * WORDS * GAUSSIANS_PER_WORD, () => 0.3 * gaussian(random)),
  };
  const tree = buildTree(floats(3 * FEATURES, () => 3 * random()));
  const turns = Array.from({ length: FEATURES }, () => randomPose(random, 0).slice(0, 3));
  const features = {
    positions: tree.points,
    frames: Float32Array.from(turns.flat().flatMap((row) => row.slice(0, 3))),
    words: Int32Array.from({ length: FEATURES }, () => random() * WORDS),
    masses: floats(FEATURES, random),
    scale,
  };
  return { model, features, random, electorate: new Electorate(model, features, tree) };
}

function scoreByWindow({ model, features }, classIndex, center) {
  const scores = new Float64Array(2);
  scoreFootprint(model.weights, footprintAt(model.gaussians, features, center), scores);
  return scores[classIndex];
}

describe("the linear score", () => {
  test.each([1, 0.6, 1.7])("is the same by voting and by the sliding window, at scale %d", (scale) => {
    const world = randomElectorate(1, scale);
    const signs = new Set();
    for (let trial = 0; trial < 100; trial++) {
      const center = [0, 1, 2].map(() => 3 * world.random());
      const expected = scoreByWindow(world, trial % 2, center);
      signs.add(Math.sign(expected));
      for (const margin of [0, Infinity])
        expect(sumVotes(world.electorate.votesNear(trial % 2, center, margin), center)).toBeCloseTo(expected, 4);
    }
    expect([...signs]).toEqual(expect.arrayContaining([-1, 1]));
  });

  test("is what the field shows, once calibrated", () => {
    const world = randomElectorate(2, 1.3);
    const places = floats(3 * 300, () => 1 + world.random());
    const field = samplePrismField(world.model, world.features, 1, places);
    for (const [place, score] of field.entries()) {
      const linear = scoreByWindow(world, 1, [...places.subarray(3 * place, 3 * place + 3)]);
      expect(score).toBeCloseTo(calibrate(world.model.settings.zeroScore, linear), 4);
    }
  });
});

describe("with votes of both signs", () => {
  test.each([3, 4, 5, 6])("branch and bound finds the maximum of an exhaustive search (seed %d)", (seed) => {
    const world = randomElectorate(seed);
    const votes = world.electorate.votesNear(0, [0, 0, 0], Infinity);
    const lattice = latticeAround(votes, 0.3);
    const { low, high, step } = lattice;
    let best = { linear: -Infinity };
    for (let i = low[0]; i <= high[0]; i++) {
      for (let j = low[1]; j <= high[1]; j++) {
        for (let k = low[2]; k <= high[2]; k++) {
          const center = [step * i, step * j, step * k];
          const linear = scoreByWindow(world, 0, center);
          if (linear > best.linear) best = { center, linear };
        }
      }
    }
    for (const least of [0.01, Infinity]) {
      const [found] = maximiseOnLattice(votes, lattice, least);
      expect(found.center).toEqual(best.center);
      expect(found.linear).toBeCloseTo(best.linear, 4);
    }
  });

  test("gradient search never descends, and ends at a maximum", () => {
    const world = randomElectorate(7);
    const starts = Array.from({ length: 40 }, () => [0, 1, 2].map(() => 3 * world.random()));
    for (const start of starts.filter((place) => scoreByWindow(world, 0, place) > 0)) {
      const { center, linear } = climb(world.electorate, 0, start);
      expect(linear).toBeCloseTo(scoreByWindow(world, 0, center), 4);
      expect(linear).toBeGreaterThanOrEqual(scoreByWindow(world, 0, start) - 1e-4);
      for (let side = 0; side < 6; side++) {
        const beside = center.with(side % 3, center[side % 3] + (side < 3 ? 0.03 : -0.03));
        expect(scoreByWindow(world, 0, beside)).toBeLessThan(linear + 0.003);
      }
    }
  });
});

test("EM recovers the Gaussians that points were drawn from", () => {
  const random = createRandom(8);
  const drawnFrom = (point) => (point % 4 === 0 ? { mean: 3, sigma: 0.2 } : { mean: -1, sigma: 0.6 });
  const points = floats(3 * 4000, (at) => {
    const { mean, sigma } = drawnFrom(Math.floor(at / 3));
    return mean + sigma * gaussian(random);
  });
  const { means, variances, shares } = fitMixture(points, new Float32Array(4000).fill(1), 2, 1e-4);
  for (const [index, share] of [0.25, 0.75].entries()) {
    const { mean, sigma } = drawnFrom(index);
    expect(distance([...means.subarray(3 * index, 3 * index + 3)], [mean, mean, mean])).toBeLessThan(0.05);
    expect(Math.sqrt(variances[index])).toBeCloseTo(sigma, 1);
    expect(shares[index]).toBeCloseTo(share, 2);
  }
});

test("soft matching in training lets a word vote for what only its neighbour has seen", async () => {
  const rows = (values) => Uint8Array.from(values.flatMap((value) => new Array(DESCRIPTOR_LENGTH).fill(value)));
  const occurrence = {
    descriptors: rows([11]),
    invariants: Float32Array.of(1, 2, 3),
    shares: Float32Array.of(1),
    classes: Uint16Array.of(0),
  };
  const vocabulary = rows([10, 13, 50, 60, 200]);
  const { gaussians, weights } = await fitMixtures(
    occurrence,
    vocabulary,
    { leastSigmas: Float64Array.of(0.1), wideRadius: 0 },
    serialContext(),
  );
  expect([...gaussians.subarray(4 * (GAUSSIANS_PER_WORD + 1)).slice(0, 3)]).toEqual([1, 2, 3]);
  expect(weights[GAUSSIANS_PER_WORD + 1]).toBeGreaterThan(0);
  expect(weights[4 * GAUSSIANS_PER_WORD + 1]).toBe(0);
});

test("an upright frame has z up, and x square to the walls", async () => {
  const random = createRandom(9);
  const [along, across] = [Math.cos(0.4), Math.sin(0.4)];
  const wall = Array.from({ length: 300 }, () => [random(), random()]).flatMap(([u, y]) => [u * along, y, u * across]);
  const tree = buildTree(Float32Array.from(wall));
  const normals = floats(900, (at) => [-across, 0, along][at % 3]);
  const request = { tree, radius: 0.4, normals, areas: floats(300, () => 1), up: "y" };
  const frames = await computeUprightFrames(request, serialContext());
  for (let at = 0; at < frames.length; at += 9) {
    expect([...frames.subarray(at + 6, at + 9)]).toEqual([0, 1, 0]);
    expect(Math.abs(frames[at] * along + frames[at + 2] * across)).toBeCloseTo(1, 4);
    expect(frames[at + 2] * frames[at + 3] - frames[at] * frames[at + 5]).toBeCloseTo(1, 4);
  }
});
