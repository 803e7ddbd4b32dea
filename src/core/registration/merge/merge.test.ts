import { describe, expect, test } from "vitest";
import { centerOf, sampled } from "../../../../test/scans.ts";
import { scatter } from "../../../../test/shapes.ts";
import { runJob } from "../../../jobs/jobs.ts";
import { transformCloud } from "../../cloud/pose.ts";
import { compose, IDENTITY, invert, poseDifference, rotation, translation } from "../../cloud/rigid.ts";
import { createRandom } from "../../random.ts";
import { randomDirection, randomPose } from "../../synthetic/perturb.ts";
import { generateRoomScans } from "../../synthetic/room.ts";
import { generateShape } from "../../synthetic/shapes.ts";
import { buildNetwork, impliedPose, residualOf } from "./network.ts";
import { relaxPoses } from "./pose-graph.ts";
import { sortOutLinks } from "./trust.ts";

const merge = async (scans, options) => (await runJob("merge", scans, options)).result;

describe("scans of a room", () => {
  const scans = generateRoomScans({ seed: 2, stations: 14, points: 12_000 });
  const toUtm = translation([701362, 4485513, 436]);
  const clouds = scans.map(({ cloud }, index) => (index === 0 ? transformCloud(cloud, toUtm) : cloud));

  test.each([{}, { up: "z" }])("all land in the first one's coordinates, with options %j", async (options) => {
    const merged = await merge(clouds, options);
    expect(merged.scans[0].worldFromScan).toEqual(IDENTITY);
    for (let index = 1; index < scans.length; index++) {
      const truth = compose(toUtm, invert(scans[0].worldFromScan), scans[index].worldFromScan);
      const { degrees, distance } = poseDifference(merged.scans[index].worldFromScan, truth, centerOf(clouds[index]));
      expect(merged.scans[index].verdict).toBe("aligned");
      expect(degrees).toBeLessThan(0.1);
      expect(distance).toBeLessThan(0.01);
    }
    const residuals = merged.links.filter(({ used }) => used).map(({ residual }) => residual.distance);
    expect(residuals.length).toBeGreaterThan(2 * scans.length);
    expect(Math.max(...residuals)).toBeLessThan(0.03);
  });

  test("a stranger among them fails, and the rest still merge", async () => {
    const stranger = generateShape("giraffe", { seed: 1, points: 2000 });
    const { scans: placed } = await merge([clouds[1], stranger, clouds[2]]);
    expect(placed.map(({ verdict }) => verdict)).toEqual(["aligned", "failed", "aligned"]);
    expect(placed[1]).toMatchObject({ worldFromScan: null, reason: "It fits no other scan." });
  });
});

test("planes that can slide on each other are uncertain", async () => {
  const { scans } = await merge([1, 2].map((seed) => sampled(800, (random) => [random(), random(), 0], seed)));
  expect(scans[1].verdict).toBe("uncertain");
});

describe("the pose graph", () => {
  const random = createRandom(1);
  const truth = [IDENTITY, ...Array.from({ length: 7 }, () => randomPose(random, 1))];
  const ties = scatter(60, (draw) => [...randomDirection(draw), ...randomDirection(draw), 0, 0, 0, 1]);
  const link = (source, target, error = IDENTITY, confidence = 1) => ({
    source,
    target,
    pose: compose(error, impliedPose(truth, { source, target })),
    contact: { ties, tieCount: 60, center: [0, 0, 0], extent: 1 },
    verdict: "aligned",
    confidence,
    voxel: 0.01,
  });
  const solve = (count, links) => {
    const network = buildNetwork(count, links);
    const sorted = sortOutLinks(network, links, undefined);
    return { ...sorted, poses: relaxPoses(network.poses, sorted.used, undefined) };
  };
  const chain = [1, 2, 3, 4, 5, 6, 7].map((scan) => link(scan, scan - 1));

  test("rejects a wrong link, even the most confident one", () => {
    const wrong = link(3, 0, rotation([0, 0, 2]), 100);
    const { used, sure, poses } = solve(5, [
      wrong,
      ...chain.slice(0, 4),
      link(2, 0),
      link(3, 1),
      link(4, 2),
      link(4, 0),
    ]);
    expect(used).not.toContain(wrong);
    expect(sure.size).toBe(5);
    expect(poseDifference(poses[3], truth[3], [0, 0, 0]).degrees).toBeLessThan(1e-4);
  });

  test("shares the miss of a long loop among its links", () => {
    const links = [...chain, link(7, 0, translation([0.05, 0, 0]), 0.5)];
    const { used, sure, poses } = solve(8, links);
    expect([used.length, sure.size]).toEqual([8, 8]);
    expect(Math.max(...links.map((each) => residualOf(each, impliedPose(poses, each)).distance))).toBeLessThan(0.01);
  });

  test("doubts the scans of a loop that does not close, when nothing tells which link is wrong", () => {
    const { sure } = solve(5, [...chain.slice(0, 4), link(4, 1, rotation([1, 0, 0]))]);
    expect([...sure]).toEqual([0, 1]);
  });
});
