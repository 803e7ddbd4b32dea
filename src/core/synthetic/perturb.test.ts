import { determinant, Matrix } from "ml-matrix";
import { describe, expect, it } from "vitest";
import { boundsOf, createCloud, fileCoordinates } from "../cloud/cloud.ts";
import { createRandom } from "../random.ts";
import { generateNoise, generatePlane } from "./backgrounds.ts";
import { addNoise, cutAway, joinClouds, randomPose } from "./perturb.ts";

describe("randomPose", () => {
  const random = createRandom(1);
  const poses = Array.from({ length: 4000 }, () => randomPose(random, 5));

  it("is a rotation and a bounded shift", () => {
    for (const pose of poses.slice(0, 20)) {
      const rotation = new Matrix(pose).subMatrix(0, 2, 0, 2);
      expect(rotation.mmul(rotation.transpose()).sub(Matrix.eye(3)).norm()).toBeLessThan(1e-12);
      expect(determinant(rotation)).toBeCloseTo(1, 10);
    }
    expect(Math.max(...poses.map((pose) => Math.abs(pose[1][3])))).toBeCloseTo(5, 1);
  });

  it("favours no direction, so each entry of the rotation is uniform from -1 to 1", () => {
    for (let entry = 0; entry < 9; entry++) {
      const share = poses.filter((pose) => pose[entry % 3][Math.floor(entry / 3)] > 0.5).length / poses.length;
      expect(Math.abs(share - 0.25)).toBeLessThan(0.025);
    }
  });
});

describe("cutAway", () => {
  it("removes the farthest points and their field values", () => {
    const fields = [{ name: "label", width: 1, values: Uint8Array.of(10, 11, 12, 13) }];
    const cloud = createCloud("line", Float32Array.of(0, 2, 0, 0, -1, 0, 0, 5, 0, 0, 1, 0), { fields });
    const cut = cutAway(cloud, [0, -3, 0], 0.5);
    expect([...fileCoordinates(cut)]).toEqual([0, 2, 0, 0, 5, 0]);
    expect([...cut.fields[0].values]).toEqual([10, 12]);
  });
});

describe("addNoise", () => {
  it("spreads a plane by sigma", () => {
    const { positions, count } = addNoise(generatePlane({ size: 2, points: 5000, seed: 1 }), 0.1, createRandom(2));
    const squares = positions.reduce((sum, value, at) => (at % 3 === 2 ? sum + value ** 2 : sum), 0);
    expect(Math.sqrt(squares / count)).toBeCloseTo(0.1, 2);
  });
});

describe("joinClouds", () => {
  it("keeps file coordinates when origins differ", () => {
    const near = createCloud("near", Float32Array.of(1, 2, 3));
    const far = createCloud("far", Float64Array.of(5e6 + 0.001, 0, 0));
    expect([...fileCoordinates(joinClouds("both", [near, far]))]).toEqual([1, 2, 3, 5e6 + 0.001, 0, 0]);
  });
});

describe("backgrounds", () => {
  it.each([
    ["plane", generatePlane, [2, 2, 0]],
    ["noise", generateNoise, [2, 2, 2]],
  ])("%s fills its size about the origin", (_, generate, corner) => {
    const cloud = generate({ size: 4, points: 3000, seed: 1 });
    const { min, max } = boundsOf(cloud.positions);
    expect(cloud.count).toBe(3000);
    expect(max).toEqual(corner.map((value) => expect.closeTo(value, 1)));
    expect(min).toEqual(corner.map((value) => expect.closeTo(-value, 1)));
  });
});
