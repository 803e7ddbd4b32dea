import { describe, expect, test } from "vitest";
import { runJob } from "../../../jobs/jobs.ts";
import { createCloud, distance, vectorAt } from "../../cloud/cloud.ts";
import { transformCloud, transformPoint } from "../../cloud/pose.ts";
import { compose, poseDifference, rotation, scaling, translation } from "../../cloud/rigid.ts";
import { serialContext } from "../../context.ts";
import { shippedWeights } from "../../neural/shipped.ts";
import { decodeWeights, encodeWeights } from "../../neural/weights-file.ts";
import { createRandom } from "../../random.ts";
import { addNoise, cutAway } from "../../synthetic/perturb.ts";
import { generateShape, SHAPE_NAMES } from "../../synthetic/shapes.ts";

const horse = generateShape("horse", { seed: 2, points: 2000 });
const size = Math.max(...horse.positions.map(Math.abs));
const truth = compose(translation([3 * size, 0, -size]), rotation([1.5, -2, 0.7]));
const half = (first) =>
  createCloud(
    "half",
    horse.positions.filter((_, at) => Math.floor(at / 3) % 2 === first),
  );
const scan = (side, direction) => addNoise(cutAway(half(side), direction, 0.2), 0.003 * size, createRandom(side));
const pair = { source: scan(0, [0, 0, 1]), target: transformCloud(scan(1, [0, 1, 0]), truth) };
const degreesOff = ({ targetFromSource }) => poseDifference(targetFromSource, truth, [0, 0, 0]).degrees;
const run = async (...job) => (await runJob(...job)).result;

describe("the shipped DCP", () => {
  test.each(["dcp-v1", "dcp-v2"])("%s aligns cut, noisy scans with no point in common, from afar", async (method) => {
    const result = await run("register", pair, { method });
    expect(degreesOff(result)).toBeLessThan(3);
    expect(result.network).toMatchObject({ weights: method, device: "wasm", points: 256 });
  });

  test("gives the same turn in another unit and far from the origin", async () => {
    const moved = (cloud) => transformCloud(cloud, compose(translation([5e5, 4e6, 0]), scaling(40)));
    const plain = await run("register", pair, { method: "dcp-v2" });
    const far = await run("register", { source: moved(pair.source), target: moved(pair.target) }, { method: "dcp-v2" });
    expect(poseDifference(far.targetFromSource, plain.targetFromSource, [0, 0, 0]).degrees).toBeLessThan(0.05);
  });

  test("points softly near the true partners, which have like colours", async () => {
    const { source, target, matches } = await run("explainMatches", pair);
    const count = source.keypoints.length / 3;
    const near = { matches: 0, colours: 0, chance: 0 };
    for (let key = 0; key < count; key++) {
      const row = matches.subarray(key * count, (key + 1) * count);
      expect(row.reduce((sum, value) => sum + value)).toBeCloseTo(1, 4);
      const best = row.indexOf(Math.max(...row));
      const partner = transformPoint(truth, vectorAt(source.keypoints, key));
      near.matches += Number(distance(partner, vectorAt(target.keypoints, best)) < 0.2 * size);
      near.colours += distance(vectorAt(source.colours, key), vectorAt(target.colours, best));
      near.chance += distance(vectorAt(source.colours, key), vectorAt(target.colours, key));
    }
    expect(near.matches / count).toBeGreaterThan(0.4);
    expect(near.colours).toBeLessThan(0.6 * near.chance);
    for (const point of [0, 99, 700]) {
      const gaps = Array.from({ length: count }, (_, key) =>
        distance(vectorAt(pair.source.positions, point), vectorAt(source.keypoints, key)),
      );
      expect(gaps[source.nearestKeypoints[point]]).toBeCloseTo(Math.min(...gaps), 5);
    }
  });
});

test.each([
  ["dcp-v2", "dcp-v1", /dcp-v1: These weights have no Transformer, so they are for dcp-v1 and not dcp-v2/],
  ["pointnetlk", "dcp-v2", /dcp-v2: These are "dcp" weights, and this needs PointNetLK's/],
  ["gicp", "dcp-v2", /gicp takes no weights/],
])("%s refuses the weights of %s", async (method, name, message) => {
  await expect(run("register", { ...pair, weights: await shippedWeights(name) }, { method })).rejects.toThrow(message);
});

describe("training", () => {
  const shapes = SHAPE_NAMES.map((name, seed) => generateShape(name, { seed, points: 200 }));
  const small = { network: "pointnetlk", width: 8, epochs: 3 };
  const losses = ({ training }) => training.history.map(({ loss }) => loss);

  test("resumed from a saved epoch, it ends exactly as if it had not stopped", async () => {
    const streamed = [];
    const context = { ...serialContext(), partial: (weights) => streamed.push(structuredClone(weights)) };
    const whole = await run("fitAligner", { shapes }, small, context);
    expect(losses(whole)[2]).toBeLessThan(losses(whole)[0]);
    expect(whole.training.history[2].validationLoss).toBeGreaterThan(0);

    const weights = await decodeWeights("saved", await encodeWeights(streamed[1]));
    const resumed = await run(
      "fitAligner",
      { shapes, weights },
      { network: "pointnetlk", resume: true, seed: 9, crop: 0.5 },
    );
    expect(resumed.tensors).toEqual(whole.tensors);
    expect(losses(resumed)).toEqual(losses(whole));
  });

  test("an epoch lowers DCP's loss on shapes that it does not train on", async () => {
    const design = { variant: "v2", width: 8 };
    const start = await run("fitAligner", { shapes }, { ...design, epochs: 0 });
    const weights = { ...start, config: { ...start.config, points: 32 } };
    const validated = async (rate) =>
      (await run("fitAligner", { shapes, weights }, { epochs: 1, rate })).training.history[0].validationLoss;
    expect(await validated(0.01)).toBeLessThan(0.9 * (await validated(1e-9)));
    expect(weights.tensors).toEqual(start.tensors);
  });

  test.each([{ embedding: "pointnet" }, { head: "mlp" }])(
    "the paper's form trains and runs with %o",
    async (change) => {
      const design = { inputs: "absolute", variant: "v1", width: 8, ...change };
      const start = await run("fitAligner", { shapes }, { ...design, epochs: 0 });
      const few = { ...start, config: { ...start.config, points: 32 } };
      const weights = await run("fitAligner", { shapes, weights: few }, { epochs: 2, rate: 0.01, crop: 0, noise: 0 });
      expect(losses(weights)[1]).toBeLessThan(losses(weights)[0]);
      expect((await run("register", { ...pair, weights }, { method: "dcp-v1" })).network).toMatchObject({ rounds: 1 });
    },
  );

  test("it refuses what it cannot train, and says why", async () => {
    await expect(run("fitAligner", { shapes }, { head: "mlp" })).rejects.toThrow(/MLP head cannot tell a pose/);
    await expect(run("fitAligner", { shapes }, { resume: true })).rejects.toThrow(/no weights to resume/);
    const few = generateShape("cat", { seed: 0, points: 20 });
    await expect(run("fitAligner", { shapes: [few] })).rejects.toThrow(/only 20 points/);
  });
});
