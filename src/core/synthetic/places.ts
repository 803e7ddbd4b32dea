import { type Cloud, createCloud } from "../cloud/cloud.ts";
import { IDENTITY } from "../cloud/rigid.ts";
import { createRandom, type Random } from "../random.ts";
import { between } from "./between.ts";
import type { Color } from "./color.ts";
import { buildCarton, buildPerson } from "./household.ts";
import { scanScene } from "./scanner.ts";
import { type SceneObject, standingAt } from "./scene.ts";
import { box, ellipsoid, type Solid, taperedCapsule } from "./solids.ts";

// Metres. In each scan the field `object` numbers the objects from 1, and is 0 for the background.

export interface PlaceOptions {
  readonly seed: number;
  readonly points: number;
}

const STONE: Color = [150, 150, 146];
const PAINT: Color = [96, 126, 170];
const KERB_HEIGHT = 0.13;

function fixed(solids: Solid[]): SceneObject {
  return { solids, worldFromObject: IDENTITY, color: STONE };
}

function put(solids: Solid[], label: number, [x, y, z]: readonly number[], heading: number): SceneObject {
  return { solids, label, worldFromObject: standingAt([x, y, z], heading), color: PAINT };
}

function buildCar(random: Random): Solid[] {
  const length = between(random, 3.8, 4.6);
  const wheels = [-1, 1].flatMap((end) =>
    [-1, 1].map((side) =>
      ellipsoid(
        [0.3 * end * length, 0.78 * side, 0.32],
        [
          [0.32, 0, 0],
          [0, 0.13, 0],
          [0, 0, 0.32],
        ],
      ),
    ),
  );
  return [box([0, 0, 0.58], [length, 1.75, 0.66]), box([-0.2, 0, 1.17], [0.55 * length, 1.55, 0.56]), ...wheels];
}

function buildPole(random: Random): Solid[] {
  return [taperedCapsule([0, 0, 0], 0.12, [0, 0, between(random, 2.5, 4)], 0.09)];
}

/** A road with cars, between pavements with people and poles, between house fronts. */
export function generateStreet({ seed, points }: PlaceOptions): Cloud {
  const random = createRandom(seed);
  const objects = [-1, 1].flatMap((side) => [
    ...[-9, 7].map((x) =>
      put(buildCar(random), 1, [x + between(random, -1, 1), 2.9 * side, 0], between(random, -0.05, 0.05)),
    ),
    ...[-3, 2].map((x) => put(buildPerson(random), 2, [x + random(), 6 * side, KERB_HEIGHT], 6 * random())),
    put(buildPole(random), 3, [between(random, -1, 0), 4.4 * side, KERB_HEIGHT], 0),
  ]);
  const street = [-1, 1].flatMap((side) => [
    box([0, 6 * side, 0], [50, 4, 2 * KERB_HEIGHT]),
    box([0, 8.5 * side, 4], [50, 1, 8]),
  ]);
  const scanner = {
    worldFromScanner: standingAt([0, 0, 2], 1),
    elevations: [-0.7, 0.3] as const,
    points,
    rangeNoise: 0.01,
  };
  return scanScene("street", [...objects, fixed([box([0, 0, -0.5], [50, 18, 1]), ...street])], scanner, random);
}

/** Cartons and balls on a table, seen from above one edge. */
export function generateTableTop({ seed, points }: PlaceOptions): Cloud {
  const random = createRandom(seed);
  const objects = [-0.36, -0.12, 0.12, 0.36].flatMap((y, column) =>
    [0.55, 0.9].map((x, row) => {
      const [depth, width, height] = [0, 1, 2].map(() => between(random, 0.05, 0.12));
      const solid =
        (row + column) % 2 === 0
          ? box([0, 0, height / 2], [depth, width, height])
          : taperedCapsule([0, 0, width / 2], width / 2, [0, 0, width / 2 + height / 2], width / 2.5);
      return put([solid], 1 + ((row + column) % 2), [x, y, 0], 6 * random());
    }),
  );
  const scanner = {
    worldFromScanner: standingAt([0, 0, 0.6], 0),
    elevations: [-1.2, -0.2] as const,
    points,
    rangeNoise: 0.001,
  };
  return scanScene("table-top", [...objects, fixed([box([0.75, 0, -0.02], [0.9, 1.3, 0.04])])], scanner, random);
}

/** Cars, people, poles and cartons on a slope with hills: the scan of a level field, with every point then raised. */
export function generateHillside({ seed, points }: PlaceOptions): Cloud {
  const random = createRandom(seed);
  const builders = [buildCar, buildPerson, buildPole, buildCarton];
  const objects = Array.from({ length: 8 }, (_, at) => {
    const [range, bearing] = [between(random, 6, 10), (at * Math.PI) / 4];
    return put(
      builders[at % 4](random),
      1 + (at % 4),
      [range * Math.cos(bearing), range * Math.sin(bearing), 0],
      6 * random(),
    );
  });
  const scanner = {
    worldFromScanner: standingAt([0, 0, 4], 0),
    elevations: [-1.2, 0.1] as const,
    points,
    rangeNoise: 0.01,
  };
  const { positions, fields } = scanScene(
    "hillside",
    [...objects, fixed([box([0, 0, -0.5], [36, 36, 1])])],
    scanner,
    random,
  );
  const [phaseX, phaseY] = [6 * random(), 6 * random()];
  const rise = (x: number, y: number): number =>
    0.15 * x + 0.7 * Math.sin(x / 4 + phaseX) + 0.5 * Math.sin(y / 3 + phaseY);
  const raised = positions.map((value, at) =>
    at % 3 === 2 ? value + rise(positions[at - 2], positions[at - 1]) : value,
  );
  return createCloud("hillside", raised, { fields });
}
