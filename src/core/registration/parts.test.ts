import { describe, expect, test } from "vitest";
import { sampled } from "../../../test/scans.ts";
import { largestDifference, rowOf, scatter } from "../../../test/shapes.ts";
import { runJob } from "../../jobs/jobs.ts";
import { centroidOf, distance, pointAt } from "../cloud/cloud.ts";
import { transformCloud, transformPoint } from "../cloud/pose.ts";
import { compose, poseDifference, rotate, rotation, translation } from "../cloud/rigid.ts";
import { createRandom } from "../random.ts";
import { buildVoxelGrid } from "../spatial/voxel-grid.ts";
import { randomDirection, randomPose } from "../synthetic/perturb.ts";
import { generateShape } from "../synthetic/shapes.ts";
import { growCliques } from "./cliques.ts";
import { DESCRIPTOR_BYTES, describeSurface } from "./descriptor.ts";
import { proposePoses } from "./proposals.ts";
import { fitRigid } from "./rigid-fit.ts";
import { buildSurface } from "./surface.ts";
import { surveyCloud, voxelForCells } from "./survey.ts";

const cube = (random) => [random(), random(), random()];
const pose = randomPose(createRandom(5), 3);
const mapRows = (values, change) => values.map((_, at) => change(rowOf(values, Math.floor(at / 3)))[at % 3]);
const expectSamePose = (first, second, digits = 4) =>
  expect(poseDifference(first, second, [0, 0, 0])).toEqual({
    degrees: expect.closeTo(0, digits - 2),
    distance: expect.closeTo(0, digits),
  });

test.each([500, 5000])("a survey finds the voxel that leaves about %i cells", (cells) => {
  const { positions } = generateShape("elephant", { seed: 1, points: 60_000 });
  const { count } = buildVoxelGrid(positions, voxelForCells(surveyCloud(positions), cells), [0, 0, 0]);
  expect(Math.abs(Math.log(count / cells))).toBeLessThan(0.3);
});

describe("the shell histogram", () => {
  const { positions } = generateShape("cat", { seed: 1, points: 900 });
  const surface = buildSurface(positions, centroidOf(positions), 0.8 * surveyCloud(positions).spacing);
  const { descriptors } = describeSurface(surface);

  test("equals its definition, computed neighbour by neighbour", () => {
    const { points, normals, areas, voxel } = surface;
    const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    const unit = (value) => Math.min(1, Math.max(0, value));
    for (const slot of [0, 123, 456, 789]) {
      const neighbours = [...areas.keys()]
        .map((other) => {
          const offset = rowOf(points, other).map((value, axis) => value - points[3 * slot + axis]);
          const length = Math.hypot(...offset);
          return {
            line: offset.map((value) => value / length),
            ring: (4 * length) / (6.5 * voxel),
            normal: rowOf(normals, other),
            area: areas[other],
          };
        })
        .filter(({ ring, normal }) => ring > 0 && ring < 4 && !Number.isNaN(normal[0]));
      const lean = neighbours.reduce((sum, { line, area }) => sum + area * dot(line, rowOf(normals, slot)), 0);
      const own = rowOf(normals, slot).map((value) => -Math.sign(lean) * value);
      const sums = new Float64Array(60);
      const totals = [0, 0, 0];
      for (const { line, ring, normal, area } of neighbours) {
        const other = normal.map((value) => Math.sign(dot(normal, own)) * value);
        const across = [0, 1, 2].map(
          (axis) => own[(axis + 1) % 3] * line[(axis + 2) % 3] - own[(axis + 2) % 3] * line[(axis + 1) % 3],
        );
        const places = [
          2 + 4 * dot(own, line),
          2 + 4 * dot(other, line),
          2 + 4 * dot(other, across),
          3.5 * distance(own, other),
        ];
        const shells = [1 - unit(ring - 1), unit(ring - 1) - unit(ring - 2), Math.min(unit(ring - 2), 2 * (4 - ring))];
        for (let at = 0; at < 60; at++) {
          const place = 4 * unit(places[at % 4] / 4);
          sums[at] += area * shells[Math.floor(at / 20)] * unit(1 - Math.abs(place - (Math.floor(at / 4) % 5)));
        }
        for (const shell of [0, 1, 2]) totals[shell] += area * shells[shell];
      }
      const expected = sums.map((sum, at) => 255 * Math.sqrt(sum / totals[Math.floor(at / 20)]));
      expect(largestDifference(expected, rowOf(descriptors, slot, DESCRIPTOR_BYTES))).toBeLessThan(1.5);
    }
  });

  test("does not depend on the signs of the normals", () => {
    const normals = surface.normals.map((value, at) => (Math.floor(at / 3) % 3 === 0 ? -value : value));
    expect(largestDifference(describeSurface({ ...surface, normals }).descriptors, descriptors)).toBeLessThanOrEqual(1);
  });
});

describe("among matches of which 3% are true", () => {
  const count = 1001;
  const isTrue = (match) => match % 33 === 0;
  const build = (truth) => {
    const source = { points: scatter(count, cube, 1), normals: scatter(count, randomDirection, 2) };
    const [points, normals] = [scatter(count, cube, 3), scatter(count, randomDirection, 4)];
    for (let match = 0; match < count; match += 33) {
      points.set(rowOf(source.points, match), 3 * match);
      normals.set(
        rowOf(source.normals, match).map((value) => (match % 2 ? value : -value)),
        3 * match,
      );
    }
    const target = {
      points: mapRows(points, (row) => transformPoint(truth, row)),
      normals: mapRows(normals, (row) => rotate(truth, row)),
    };
    return { source, target };
  };
  const plan = { tolerance: 0.02, seeds: count };

  test("every clique keeps its lengths, and the largest is true", () => {
    const matches = build(pose);
    const cliques = growCliques(matches, plan);
    const lengthIn = ({ points }, a, b) => distance(rowOf(points, a), rowOf(points, b));
    const misfits = cliques.flatMap((clique) =>
      clique.flatMap((a) =>
        clique.map((b) => Math.abs(lengthIn(matches.source, a, b) - lengthIn(matches.target, a, b))),
      ),
    );
    expect(Math.max(...misfits)).toBeLessThan(plan.tolerance);
    expect(cliques[0].filter(isTrue).length).toBeGreaterThan(22);
  });

  test("the true pose is proposed first", () => {
    const [best] = proposePoses(build(pose), plan, 5);
    expect(best.support).toBe(31);
    expectSamePose(best.pose, pose);
  });

  test("a levelled search finds a turn about its axis, and no other", () => {
    const level = compose(translation([1, 2, 3]), rotation([0, 2, 0]));
    expectSamePose(proposePoses(build(level), { ...plan, up: "y" }, 5)[0].pose, level);
    expect(proposePoses(build(level), { ...plan, up: "z" }, 5)[0]?.support ?? 0).toBeLessThan(10);
  });
});

test("a rigid fit to points in one plane does not mirror them", () => {
  const source = scatter(10, (random) => [random(), random(), 0]);
  expectSamePose(
    fitRigid(
      source,
      mapRows(source, (row) => transformPoint(pose, row)),
      [0, 1, 2, 3, 4],
    ),
    pose,
  );
});

describe("picked point pairs", () => {
  const pairsAt = (points) => points.map((source) => ({ source, target: transformPoint(pose, source) }));

  test("give the pose, and single out a wrong pick by its residual", async () => {
    const pairs = pairsAt([
      [0, 0, 0],
      [4, 0, 0],
      [0, 3, 0],
      [0, 0, 5],
      [4, 3, 5],
      [2, 1, 2],
    ]);
    expectSamePose((await runJob("pointPairs", pairs.slice(0, 3))).result.targetFromSource, pose);
    const { residuals } = (await runJob("pointPairs", pairs.with(5, { ...pairs[5], source: [2, 2, 2] }))).result;
    expect(residuals[5]).toBeGreaterThan(3 * Math.max(...residuals.slice(0, 5)));
  });

  test("are refused when too few or on one line", async () => {
    await expect(
      runJob(
        "pointPairs",
        pairsAt([
          [0, 0, 0],
          [1, 0, 0],
        ]),
      ),
    ).rejects.toThrow(/at least 3/);
    await expect(
      runJob(
        "pointPairs",
        pairsAt([
          [0, 0, 0],
          [1, 1, 1],
          [3, 3, 3],
        ]),
      ),
    ).rejects.toThrow(/one line/);
  });
});

test("distances equal brute force, in the source's order and far from the origin", async () => {
  const source = transformCloud(sampled(200, cube, 1), translation([5e5, 4e6, 0]));
  const target = transformCloud(sampled(500, cube, 2), compose(translation([-7e5, 0, 0]), pose));
  const targetFromSource = compose(translation([-7e5, 0, 0]), pose, translation([-5e5 + 0.3, -4e6, 0]));
  const targets = Array.from({ length: target.count }, (_, index) => pointAt(target, index));
  const expected = Array.from({ length: source.count }, (_, index) =>
    Math.min(...targets.map((point) => distance(point, transformPoint(targetFromSource, pointAt(source, index))))),
  );
  const { result } = await runJob("distances", { source, target, targetFromSource });
  expect(largestDifference(expected, result)).toBeLessThan(1e-5);
});
