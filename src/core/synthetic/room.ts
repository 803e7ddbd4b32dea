import { add, type Cloud, scale, subtract, type Vec3 } from "../cloud/cloud.ts";
import type { Pose } from "../cloud/pose.ts";
import { IDENTITY } from "../cloud/rigid.ts";
import { createRandom, type Random } from "../random.ts";
import { between } from "./between.ts";
import type { Color } from "./color.ts";
import { buildBookcase, buildChair, buildLamp, buildSofa, buildTable } from "./furniture.ts";
import { scanScene } from "./scanner.ts";
import { type SceneObject, standingAt } from "./scene.ts";
import { buildSolids } from "./shapes.ts";
import { box, type Solid } from "./solids.ts";

export interface RoomScanOptions {
  readonly seed: number;
  readonly stations: number;
  /** Of each scan, to about a percent. */
  readonly points: number;
}

export interface RoomScan {
  readonly cloud: Cloud;
  readonly worldFromScan: Pose;
}

const FLOOR: Color = [168, 140, 108];
const PLASTER: Color = [196, 190, 178];
const PAINT: Color = [120, 146, 160];
const OAK: Color = [186, 134, 78];
const WALNUT: Color = [134, 92, 66];
const FABRIC: Color = [86, 134, 124];
const BOOKS: Color = [178, 90, 78];
const BRASS: Color = [222, 178, 84];

const DEGREE = Math.PI / 180;
/** Metres, as are all lengths here. The floor runs from x = -4 to 4 and from y = -3 to 3. */
const WALL_HEIGHT = 2.6;
const RANGE_NOISE = 0.002;
/** A tripod hides the floor below the scanner. */
const ELEVATIONS = [-60 * DEGREE, 40 * DEGREE] as const;
/** Steps of this angle spread any number of stations around the room. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** Scans of one furnished room without a ceiling. Each is level, and has its station as the origin. */
export function generateRoomScans({ seed, stations, points }: RoomScanOptions): RoomScan[] {
  const random = createRandom(seed);
  const room = [...buildShell(), ...furnish(random)];
  const firstBearing = between(random, 2.6, 3.2);
  // The stations lie on an ellipse over the low furniture. All are chosen first, so they do not depend on `points`.
  const poses = Array.from({ length: stations }, (_, station) => {
    const bearing = firstBearing + station * GOLDEN_ANGLE;
    const position: Vec3 = [1.8 * Math.cos(bearing), 1.3 * Math.sin(bearing), between(random, 1.45, 1.75)];
    return standingAt(position, station * GOLDEN_ANGLE + between(random, -0.5, 0.5));
  });
  return poses.map((worldFromScan, station) => {
    const scanner = { worldFromScanner: worldFromScan, elevations: ELEVATIONS, points, rangeNoise: RANGE_NOISE };
    return { cloud: scanScene(`room-station-${station + 1}`, room, scanner, random), worldFromScan };
  });
}

function block(min: Vec3, max: Vec3): Solid {
  return box(scale(add(min, max), 0.5), subtract(max, min));
}

function buildShell(): SceneObject[] {
  const walls = [
    block([-4.2, -3.2, 0], [-4, 3.2, WALL_HEIGHT]),
    block([4, -3.2, 0], [4.2, 3.2, WALL_HEIGHT]),
    // Around the door.
    block([-4, -3.2, 0], [-2.9, -3, WALL_HEIGHT]),
    block([-2.9, -3.2, 2.05], [-2, -3, WALL_HEIGHT]),
    block([-2, -3.2, 0], [4, -3, WALL_HEIGHT]),
    // Around the window.
    block([-4, 3, 0], [-0.6, 3.2, WALL_HEIGHT]),
    block([-0.6, 3, 0], [1.8, 3.2, 0.9]),
    block([-0.6, 3, 2.2], [1.8, 3.2, WALL_HEIGHT]),
    block([1.8, 3, 0], [4, 3.2, WALL_HEIGHT]),
    // A chimney breast, and a shaft in one corner.
    block([-4, -0.4, 0], [-3.55, 1, WALL_HEIGHT]),
    block([2.9, -3, 0], [4, -1.9, WALL_HEIGHT]),
  ];
  const trim = [
    block([-0.7, 2.88, 0.86], [1.9, 3.1, 0.91]),
    ...[0.2, 1].map((x) => block([x - 0.03, 3.08, 0.9], [x + 0.03, 3.14, 2.2])),
    block([-3.55, -0.5, 1.1], [-3.38, 1.1, 1.17]),
    block([3.96, -0.9, 1.25], [4, 0.3, 2]),
  ];
  return [
    { solids: [block([-4.2, -3.2, -0.2], [4.2, 3.2, 0])], worldFromObject: IDENTITY, color: FLOOR },
    { solids: walls, worldFromObject: IDENTITY, color: PLASTER },
    { solids: trim, worldFromObject: IDENTITY, color: PAINT },
    {
      solids: [block([0, 0, 0], [0.88, 0.04, 2.03])],
      worldFromObject: standingAt([-2.9, -3, 0], 65 * DEGREE),
      color: PAINT,
    },
  ];
}

function furnish(random: Random): SceneObject[] {
  const put = (solids: Solid[], color: Color, [x, y]: readonly number[], degrees: number): SceneObject => ({
    solids,
    color,
    worldFromObject: standingAt([x, y, 0], degrees * DEGREE),
  });
  const chair = buildChair(random);
  const putChair = (place: readonly number[], degrees: number): SceneObject =>
    put(chair, WALNUT, place, degrees + between(random, -15, 15));
  const { frame, books } = buildBookcase(random);
  return [
    put(buildTable(random), OAK, [0.5, 1.2], 8),
    putChair([0.1, 0.45], 98),
    putChair([1, 0.5], 98),
    putChair([0.4, 1.95], -82),
    putChair([-0.75, 1], 8),
    put(buildTable(random), OAK, [-2.6, 2.45], 0),
    putChair([-2.4, 1.65], 110),
    put(frame, WALNUT, [0.9, -2.83], 90),
    put(books, BOOKS, [0.9, -2.83], 90),
    put(buildSofa(), FABRIC, [3.5, -0.3], 180),
    put(buildLamp(), BRASS, [3.55, 1.25], 0),
    put(buildSolids("giraffe", random), BRASS, [2.9, 2.2], 205),
    put(buildSolids("elephant", random), PAINT, [-0.9, -2.15], 20),
  ];
}
