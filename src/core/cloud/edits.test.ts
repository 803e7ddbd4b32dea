import fc from "fast-check";
import { expect, test } from "vitest";
import { randomPoints } from "../../../test/points.ts";
import { cloudOf, onSphere } from "../../../test/shapes.ts";
import { createCloud, findField, pointAt } from "./cloud.ts";
import { cropCloud, flipNormals, moveCloud, thinToVoxels } from "./edits.ts";
import { scaleAbout, turnAbout } from "./moves.ts";
import { transformPoint } from "./pose.ts";
import { insideTest } from "./region.ts";
import { compose, translation } from "./rigid.ts";
import { thinCloud } from "./thin.ts";
import { unitFactor } from "./units.ts";

const UTM = [701362.561, 4485513.723, 250.017];
const points = randomPoints(4000, (random) => [UTM[0] + 5000 * random(), UTM[1] + 5000 * random(), UTM[2] + random()]);
const survey = {
  ...createCloud("survey", Float64Array.from(points.flat()), {
    fields: [
      { name: "serial", width: 1, values: Uint32Array.from(points.keys()) },
      { name: "pair", width: 2, values: BigInt64Array.from(points.flatMap((_, at) => [BigInt(at), -BigInt(at)])) },
    ],
  }),
  mesh: { vertices: 3, faces: 1 },
};
/** Looks down the −Z axis from the origin, with a right angle of view. */
const CAMERA = [
  [1, 0, 0, 0],
  [0, 1, 0, 0],
  [0, 0, -1, -0.2],
  [0, 0, -1, 0],
];
const SQUARE = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

function expectPartOfSurvey(part) {
  const serials = [...findField(part, "serial").values];
  expect(serials).toEqual(serials.toSorted((a, b) => a - b));
  expect(serials.map((_, at) => pointAt(part, at))).toEqual(serials.map((serial) => points[serial]));
  expect([...findField(part, "pair").values]).toEqual(serials.flatMap((serial) => [BigInt(serial), -BigInt(serial)]));
  expect(part.mesh).toEqual(survey.mesh);
}

test("thinning keeps measured points with every digit and field, one for each of the command's voxels", () => {
  const { cloud, settings } = thinToVoxels(survey, { keep: "point" });
  expect(cloud.count).toBeLessThan(0.5 * survey.count);
  expect(cloud.count).toBeGreaterThan(0.1 * survey.count);
  expectPartOfSurvey(cloud);
  expect(thinToVoxels(survey, { keep: "mean" }).cloud).toEqual(thinCloud(survey, settings.voxel));
  expect(thinCloud(survey, settings.voxel).count).toBe(cloud.count);
});

test("a box takes the points on its faces, to the last digit, and the two sides make the whole", () => {
  const box = { kind: "box", min: [points[7][0], -Infinity, 0], max: [Infinity, points[7][1], 300] };
  const [inside, outside] = ["inside", "outside"].map((side) => cropCloud(survey, box, side));
  const expected = [...points.keys()].filter((at) => points[at][0] >= box.min[0] && points[at][1] <= box.max[1]);
  expect(expected).toContain(7);
  expect([...findField(inside, "serial").values]).toEqual(expected);
  expect(outside.count).toBe(survey.count - expected.length);
  expectPartOfSurvey(inside);
  expectPartOfSurvey(outside);
});

test("a bound that is typed as the file shows it takes that float32 point", () => {
  const cloud = createCloud("c", Float32Array.of(0.1, 0.7, 0, 0.2, 0, 0, -1, -1, -1));
  expect(cropCloud(cloud, { kind: "box", min: [0, 0.7, 0], max: [0.1, 1, 0] }, "inside").count).toBe(1);
});

test("a lasso takes points at any depth in front of the camera, and none behind it, far from zero too", () => {
  const local = [
    [0.5, 0.5, -1],
    [50, 50, -100],
    [-0.5, 0.5, -1],
    [-0.5, -0.5, 1],
    [0.5, 0.5, 1],
  ];
  const cloud = createCloud("c", Float64Array.from(local.flatMap((point) => transformPoint(translation(UTM), point))));
  const clipFromWorld = compose(CAMERA, translation(UTM.map((value) => -value)));
  const isInside = insideTest(cloud, { kind: "lasso", clipFromWorld, corners: SQUARE });
  expect(local.map((_, at) => isInside(at))).toEqual([true, true, false, false, false]);
});

test("any outline, crossed ones too, encloses the points that it winds around an odd number of times", () => {
  const places = randomPoints(300, (random) => [2 * random() - 1, 2 * random() - 1, -1].map(Math.fround));
  const corner = fc.tuple(fc.integer({ min: -8, max: 8 }), fc.integer({ min: -8, max: 8 }));
  fc.assert(
    fc.property(fc.array(corner, { maxLength: 30 }), (grid) => {
      const corners = grid.map(([x, y]) => [x / 8, y / 8]);
      const isInside = insideTest(cloudOf(places), { kind: "lasso", clipFromWorld: CAMERA, corners });
      const windsOddly = ([x, y]) => {
        const rays = corners.map(([cornerX, cornerY]) => [cornerX - x, cornerY - y]);
        const turn = rays.reduce((sum, [ax, ay], at) => {
          const [bx, by] = rays[(at + 1) % rays.length];
          return sum + Math.atan2(ax * by - ay * bx, ax * bx + ay * by);
        }, 0);
        return Math.round(turn / (2 * Math.PI)) % 2 !== 0;
      };
      expect(places.map((_, at) => isInside(at))).toEqual(places.map(windsOddly));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("a quarter turn is exact, and a move keeps the cloud's other members", () => {
  const turned = moveCloud(survey, turnAbout("z", 450, [0, 0, 0]));
  expect(pointAt(turned, 5)).toEqual([-points[5][1], points[5][0], points[5][2]]);
  expect(turned.fields).toEqual(survey.fields);
  expect(turned.mesh).toEqual(survey.mesh);
  expect(transformPoint(turnAbout("x", 90, [1, 1, 1]), [1, 2, 1])).toEqual([1, 1, 2]);
  expect(transformPoint(scaleAbout(3, [1, 1, 1]), [2, 1, 0])).toEqual([4, 1, -2]);
});

test("a move that the numbers cannot hold is refused", () => {
  const cloud = cloudOf(randomPoints(20, (random) => onSphere(random)));
  expect(() => moveCloud(cloud, scaleAbout(1e60))).toThrow("too large to hold");
  expect(() => moveCloud(cloud, scaleAbout(1e-60))).toThrow("in one place");
  expect(() => moveCloud(cloud, translation([1e30, 1e30, 1e30]))).toThrow("in one place");
});

test("units convert by their definitions", () => {
  expect([unitFactor("ft", "in"), unitFactor("in", "mm"), unitFactor("km", "cm")]).toEqual([12, 25.4, 100_000]);
  expect(unitFactor("ft", "us-ft")).toBe(0.999998);
});

test("flipping reverses the normals and nothing else", () => {
  const fields = ["normal_x", "Normal_Y", "normal_z", "curvature"].map((name) => ({
    name,
    width: 1,
    values: Float32Array.of(0.5),
  }));
  const cloud = createCloud("c", Float32Array.of(1, 2, 3), { fields });
  expect(flipNormals(cloud).fields.map(({ values }) => values[0])).toEqual([-0.5, -0.5, -0.5, 0.5]);
  expect(fields[0].values[0]).toBe(0.5);
  expect(() => flipNormals(survey)).toThrow("no normals to flip");
});
