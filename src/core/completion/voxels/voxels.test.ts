import { describe, expect, test } from "vitest";
import { concatenate, gatherRows } from "../../arrays.ts";
import { boundsOf, createCloud, dot, normalized, subtract } from "../../cloud/cloud.ts";
import { movePositions, transformCloud } from "../../cloud/pose.ts";
import { compose, rotate, rotation, translation } from "../../cloud/rigid.ts";
import { createRandom } from "../../random.ts";
import { generateShape } from "../../synthetic/shapes.ts";
import { box } from "../../synthetic/solids.ts";
import { sampleOuterSurface } from "../../synthetic/surface.ts";
import { cellAt, cellCenter, GRID_CENTER } from "../grid.ts";
import { readViews } from "../read-views.ts";
import { surfaceNet } from "../surface-net.ts";
import { CELLS, FREE, SURFACE, UNKNOWN } from "../types.ts";
import { scanFrom } from "../virtual-scan.ts";
import { closePits } from "./depth-map.ts";
import { squaredGridAround } from "./frame.ts";
import { addScan, visibleFrom } from "./observe.ts";
import { solidOf } from "./solid.ts";
import { findStances } from "./stance.ts";

const random = createRandom(0);
const SIDES = [21.8, 13.8, 9.8];
const boxPoints = (count) => sampleOuterSurface([box(GRID_CENTER, SIDES)], count, random);
const isInBox = (cell) => cellCenter(cell).every((value, axis) => Math.abs(value - 15) < SIDES[axis] / 2);
const boxCells = Uint8Array.from({ length: CELLS }, (_, cell) => isInBox(cell));
const differences = (first, second) => first.filter((value, cell) => value !== second[cell]).length;

test("closing gives each pixel the farthest of the nearest depths in the windows that cover it", () => {
  const [side, window] = [14, 3];
  const isInner = (at) => [at % side, Math.floor(at / side)].every((place) => place >= 2 && place < side - 2);
  const depths = Float32Array.from({ length: side * side }, (_, at) =>
    isInner(at) && random() < 0.4 ? random() : Infinity,
  );
  const offsets = [0, 1, 2].flatMap((row) => [0, 1, 2].map((column) => row * side + column));
  const wanted = depths.map((_, at) =>
    Math.max(...offsets.map((back) => Math.min(...offsets.map((on) => depths[at - back + on] ?? Infinity)))),
  );
  closePits(depths, side, window);
  expect(depths).toEqual(wanted);
});

test("dense samples, sparse samples and filled cells of a box give one solid", () => {
  const filled = Float32Array.from([...boxCells.keys()].filter(isInBox).flatMap(cellCenter));
  expect(differences(solidOf(filled), boxCells)).toBe(0);
  expect(differences(solidOf(boxPoints(10_000)), boxCells)).toBe(0);
  expect(differences(solidOf(boxPoints(700)), boxCells)).toBeLessThan(0.04 * 22 * 14 * 10);
});

test("the space under a table stays empty", () => {
  const { positions } = generateShape("table", { seed: 1, points: 1024 });
  const placed = movePositions(positions, squaredGridAround(positions));
  const top = boundsOf(placed).max[2];
  expect([cellAt(15, 15, top - 0.1), cellAt(15, 15, top - 5)].map((cell) => solidOf(placed)[cell])).toEqual([1, 0]);
});

test.each([0.3, 2, 4.4])("the squared grid undoes a turn of %d", (angle) => {
  const turned = movePositions(boxPoints(1000), rotation([0, 0, angle]));
  const { min, max } = boundsOf(movePositions(turned, squaredGridAround(turned)));
  expect(Math.min(max[0] - min[0], max[1] - min[1])).toBeCloseTo((24 * SIDES[1]) / SIDES[0], 0);
});

test("a scan frees what lies before and beside a box, and nothing in it or behind it", () => {
  const [points, sensor] = [boxPoints(20_000), [70, 30, 35]];
  const seen = gatherRows(points, 3, visibleFrom(points, sensor));
  const states = new Uint8Array(CELLS).fill(UNKNOWN);
  addScan(states, { points: seen, sensor });
  const places = [
    [28, 15, 17],
    [15, 15, 27],
    [25.5, 15, 15],
    [15, 15, 15],
    [4.5, 15, 15],
    [2, 12, 11],
  ];
  expect(places.map((place) => states[cellAt(...place)])).toEqual([FREE, FREE, SURFACE, UNKNOWN, UNKNOWN, UNKNOWN]);
  expect(states.filter((state, cell) => state === FREE && boxCells[cell])).toHaveLength(0);
});

test("the surface net is closed, faces outwards, and holds the cells' volume", () => {
  const { vertices, triangles } = surfaceNet(Float32Array.from(boxCells), 0.5);
  const edges = new Set();
  let volume = 0;
  for (let at = 0; at < triangles.length; at += 3) {
    const corners = [...triangles.subarray(at, at + 3)];
    for (const [index, corner] of corners.entries()) edges.add(`${corner} ${corners[(index + 1) % 3]}`);
    const [a, b, c] = corners.map((corner) => vertices.subarray(3 * corner));
    volume += dot(a, [b[1] * c[2] - b[2] * c[1], b[2] * c[0] - b[0] * c[2], b[0] * c[1] - b[1] * c[0]]) / 6;
  }
  expect([...edges].every((edge) => edges.has(edge.split(" ").reverse().join(" ")))).toBe(true);
  expect(volume / (22 * 14 * 10)).toBeCloseTo(1, 1);
});

describe("reading a chair", () => {
  const chair = generateShape("chair", { seed: 2, points: 12_000 });
  const sensor = [1.9, 0.8, 1.4];
  const scan = scanFrom(chair, sensor);
  const floor = Float32Array.from({ length: 12_000 }, (_, at) => (at % 3 === 2 ? 0.01 : 1.2) * (random() - 0.5));

  test("strays far away do not change its size", () => {
    const noisy = createCloud("noisy", concatenate([chair.positions, Float32Array.of(900, 0, 0, 0, 3, 1)]));
    expect(findStances(noisy)[0].parts[0]).toHaveLength(chair.positions.length);
  });

  test("without a viewpoint, one is estimated", () => {
    const [{ viewpoints }] = readViews([{ cloud: createCloud("bare", scan.positions) }]);
    const [found, wanted] = [viewpoints[0].position, sensor].map((place) => normalized(subtract(place, [0, 0, 0.45])));
    expect(viewpoints[0].source).toBe("estimated");
    expect(dot(found, wanted)).toBeGreaterThan(0.9);
  });

  test.each([true, false])("in a tilted depth camera's frame, up is found. Floor: %s", (hasFloor) => {
    const cameraFromRoom = compose(
      rotation([Math.PI / 2 + 0.42, 0, 0]),
      rotation([0, 0, -Math.PI / 2 - Math.atan2(sensor[1], sensor[0])]),
      translation(sensor.map((value) => -value)),
    );
    const room = createCloud("room", concatenate(hasFloor ? [scan.positions, floor] : [scan.positions]));
    const seen = scanFrom(room, sensor);
    const [reading] = readViews([{ cloud: createCloud("camera", transformCloud(seen, cameraFromRoom).positions) }]);
    expect(reading).toMatchObject({ hasFloor, viewpoints: [{ source: "file", position: [0, 0, 0] }] });
    expect(dot(reading.up, rotate(cameraFromRoom, [0, 0, 1]))).toBeGreaterThan(0.997);
  });

  test("a viewpoint amid the points is refused", () => {
    expect(() => readViews([{ cloud: scan, viewpoint: [0, 0, 0.4] }])).toThrow(/amid the points/);
  });
});
