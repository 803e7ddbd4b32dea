import { describe, expect, test } from "vitest";
import { hasPublicData, loadCloud } from "../../../test/public-data.ts";
import { runJob } from "../../jobs/jobs.ts";
import { boundsOf, createCloud, distance, fileCoordinates } from "../cloud/cloud.ts";
import { movePositions, transformCloud, transformPoint } from "../cloud/pose.ts";
import { compose, invert, rotation, scaling, translation } from "../cloud/rigid.ts";
import { serialContext } from "../context.ts";
import { createRandom, gaussian } from "../random.ts";
import { generateShape } from "../synthetic/shapes.ts";
import { generateCompletionExample } from "./example.ts";
import { GRID_CENTER } from "./grid.ts";
import { unknownCells } from "./network/tuned.ts";
import { FREE, NONE_OF_THESE, SURFACE, USUAL_THRESHOLD } from "./types.ts";
import { scanFrom } from "./virtual-scan.ts";
import { solidOf } from "./voxels/solid.ts";

const QUICK = { chains: 2, rounds: 3 };
const { scan, whole } = generateCompletionExample(0);
const complete = async (clouds, options = {}, context = undefined) =>
  (await runJob("complete", { views: clouds.map((cloud) => ({ cloud })) }, { ...QUICK, ...options }, context)).result;
const classify = async (cloud, options = {}) => (await runJob("classify", { cloud }, options)).result.classes[0].name;
const shape = (name, seed = 1) => generateShape(name, { seed, points: 2000 });
const toSurvey = compose(translation([701_362, 4_485_513, 210]), rotation([0, 0, 2.1]), scaling(3.28));

test("the example is a chair, its seen cells are held, and its hidden ones beat filling them all", async () => {
  const rounds = [];
  const context = { ...serialContext(), partial: ({ round }) => rounds.push(round) };
  const { classes, states, probabilities, alternatives, fileFromGrid } = await complete([scan], {}, context);
  expect([classes[0].name, rounds, alternatives.length]).toEqual(["chair", [1, 2], 2]);
  expect(classes.reduce((sum, { probability }) => sum + probability, 0)).toBeCloseTo(1, 5);
  expect(
    states.every((state, cell) => probabilities[cell] === { [FREE]: 0, [SURFACE]: 1 }[state] || state > SURFACE),
  ).toBe(true);
  const [truth, unknown] = [solidOf(movePositions(whole.positions, invert(fileFromGrid))), unknownCells(states)];
  const overlapOf = (isSolid) =>
    unknown.filter((cell) => truth[cell] && isSolid(cell)).length /
    unknown.filter((cell) => truth[cell] || isSolid(cell)).length;
  expect(overlapOf((cell) => probabilities[cell] >= USUAL_THRESHOLD)).toBeGreaterThan(1.5 * overlapOf(() => true));
});

test("turning, scaling and moving a scan to survey coordinates does the same to its completion", async () => {
  const [here, there] = [await complete([scan]), await complete([transformCloud(scan, toSurvey)])];
  expect(there.classes[0].name).toBe(here.classes[0].name);
  for (const place of [GRID_CENTER, [3, 3, 3], [27, 3, 27]]) {
    const wanted = transformPoint(compose(toSurvey, here.fileFromGrid), place);
    expect(distance(transformPoint(there.fileFromGrid, place), wanted)).toBeLessThan(0.5 * there.cellSize);
  }
});

test("the planned view lies on the hidden side, and leaves fewer cells unknown", async () => {
  const completion = await complete([scan]);
  const { candidates, center, radius } = (await runJob("nextView", { completion }, { candidates: 8 })).result;
  const { position } = candidates[0];
  expect(distance(position, center)).toBeCloseTo(radius);
  expect(distance(position, scan.viewpoint.position)).toBeGreaterThan(radius);
  const both = await complete([scan, scanFrom(whole, position)]);
  expect(unknownCells(both.states).length).toBeLessThan(unknownCells(completion.states).length / 2);
});

test("whole shapes are named in any turn, unit and up axis, and others are none of the classes", async () => {
  expect(await classify(transformCloud(shape("chair"), toSurvey))).toBe("chair");
  expect(await classify(transformCloud(shape("table"), rotation([-Math.PI / 2, 0, 0])), { up: "y" })).toBe("table");
  const random = createRandom(0);
  const noise = createCloud(
    "noise",
    Float32Array.from({ length: 6000 }, () => gaussian(random)),
  );
  expect([await classify(shape("horse", 100)), await classify(noise)]).toEqual([NONE_OF_THESE, NONE_OF_THESE]);
});

test("similar shapes come first, and a cloud without a shape is left out", async () => {
  const clouds = [shape("table"), createCloud("dot", new Float32Array(3)), shape("chair", 2)];
  const { result } = await runJob("findSimilar", { query: shape("chair"), clouds });
  expect(result.map(({ index }) => index)).toEqual([2, 0]);
});

test("a made-up dresser is taller than a made-up bed", async () => {
  const heightOf = async (className) => {
    const [shape] = (await runJob("sampleShapes", { className }, { count: 1 })).result;
    const { min, max } = boundsOf((await runJob("shapeAsCloud", { name: className, shape })).result.positions);
    return max[2] - min[2];
  };
  expect(await heightOf("dresser")).toBeGreaterThan(await heightOf("bed"));
});

describe.skipIf(!hasPublicData)("a real laser scan", () => {
  test("a swivel chair that is cut out with its floor is a chair", async () => {
    const room = fileCoordinates(await loadCloud("scans/room_scan1.pcd"));
    const inBox = room.filter((_, at) => {
      const [x, y, z] = room.subarray(at - (at % 3));
      return x > -1.5 && x < -0.6 && y > -1.2 && y < -0.35 && z < 0;
    });
    const { classes, viewpoints, hasFloor } = await complete([createCloud("chair", inBox)]);
    expect([classes[0].name, viewpoints[0].source, hasFloor]).toEqual(["chair", "file", true]);
  });
});
