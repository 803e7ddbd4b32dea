import { expect, test } from "vitest";
import { distance, vectorAt } from "../../../cloud/cloud.ts";
import { movePositions } from "../../../cloud/pose.ts";
import { poseDifference, rotation } from "../../../cloud/rigid.ts";
import { runProgram } from "../../../neural/device.ts";
import { rowsOf, stackTensors } from "../../../neural/tensors.ts";
import { createRandom, gaussian } from "../../../random.ts";
import { randomPose } from "../../../synthetic/perturb.ts";
import { generateShape } from "../../../synthetic/shapes.ts";
import { framePair, pickKeypoints, rankNeighbours } from "../sampling.ts";
import { fitBySquaring, measureSpread } from "./head.ts";
import { samplePair } from "./inputs.ts";
import { designDcp } from "./network.ts";
import { fitSpreads } from "./rounds.ts";

const { positions } = generateShape("dog", { seed: 1, points: 600 });
const dog = framePair({ source: positions, target: positions }, 0.6).source;
const config = designDcp({ variant: "v2", embedding: "dgcnn", inputs: "invariant", head: "svd", width: 8 });
const largestGap = (first, second) =>
  first.reduce((most, value, at) => Math.max(most, Math.abs(value - second[at])), 0);

test("neighbours of each rank are those that sorting gives", () => {
  const points = dog.subarray(0, 300);
  const ranks = [0, 1, 7, 30];
  const found = rankNeighbours(points, ranks);
  for (let point = 0; point < 100; point++) {
    const gapTo = (other) => distance(vectorAt(points, point), vectorAt(points, other));
    const sorted = [...Array(100).keys()].sort((a, b) => gapTo(a) - gapTo(b));
    expect(ranks.map((_, edge) => found[100 * edge + point])).toEqual(ranks.map((rank) => sorted[rank]));
  }
});

test("keypoints reach every point, and lie at least that far apart", () => {
  const { points, reach } = pickKeypoints(dog, 40);
  const gapsFrom = (point) =>
    Array.from({ length: 40 }, (_, key) => distance(point, vectorAt(points, key))).sort((a, b) => a - b);
  const nearest = Array.from({ length: 600 }, (_, point) => gapsFrom(vectorAt(dog, point))[0]);
  expect(Math.max(...nearest)).toBeCloseTo(reach, 5);
  for (let key = 0; key < 40; key++) expect(gapsFrom(vectorAt(points, key))[1]).toBeGreaterThanOrEqual(reach);
});

test("the invariant inputs do not change with a turn, and do in a mirror", () => {
  const turned = samplePair(config, { source: dog, target: movePositions(dog, rotation([2, -1, 0.5])) }, 64);
  const mirrored = samplePair(config, { source: dog, target: dog.map((value) => -value) }, 64);
  for (const name of ["points", "edges"]) {
    expect(largestGap(turned.source[name].values, turned.target[name].values)).toBeLessThan(1e-3);
    expect(largestGap(mirrored.source[name].values, mirrored.target[name].values)).toBeGreaterThan(1);
  }
});

test.each([
  ["a solid shape", (value) => value],
  ["a flat one, whose covariance may be a mirror's", (value, at) => (at % 3 === 2 ? 0 : value)],
])("the head that training differentiates agrees with the SVD on %s", async (_, flatten) => {
  const random = createRandom(3);
  const source = Float32Array.from({ length: 120 }, () => gaussian(random)).map(flatten);
  const truths = [rotation([Math.PI, 0, 0]), ...Array.from({ length: 7 }, () => randomPose(random, 1))];
  const batch = truths.map((truth) => ({
    source: rowsOf(source, 3),
    partners: rowsOf(
      movePositions(source, truth).map((value) => value + 0.02 * gaussian(random)),
      3,
    ),
    confidences: { shape: [40], values: Float32Array.from({ length: 40 }, random) },
  }));
  const program = (inputs) => {
    const spread = measureSpread(inputs.source, inputs);
    const { sourceMeans, partnerMeans, covariances } = spread;
    const kept = { sourceMeans: sourceMeans.ref, partnerMeans: partnerMeans.ref, covariances: covariances.ref };
    return { ...kept, ...fitBySquaring(spread) };
  };
  const output = await runProgram(["both heads"], program, stackTensors(batch));
  for (const [index, pose] of fitSpreads(output, undefined).entries()) {
    expect(poseDifference(pose, truths[index], [0, 0, 0]).degrees).toBeLessThan(1.5);
    const rows = pose.slice(0, 3);
    expect(
      largestGap(
        rows.flatMap((row) => row.slice(0, 3)),
        output.rotations.values.subarray(9 * index),
      ),
    ).toBeLessThan(1e-4);
    expect(
      largestGap(
        rows.map((row) => row[3]),
        output.shifts.values.subarray(3 * index),
      ),
    ).toBeLessThan(1e-4);
  }
});
