import type { Cloud } from "../cloud/cloud.ts";
import { IDENTITY } from "../cloud/rigid.ts";
import { createRandom, type Random } from "../random.ts";
import { between } from "./between.ts";
import type { Color } from "./color.ts";
import { buildChair } from "./furniture.ts";
import { buildBalloon, buildCarton, buildPerson, buildSwivelChair } from "./household.ts";
import { scanScene } from "./scanner.ts";
import { type SceneObject, standingAt } from "./scene.ts";
import { box, type Solid } from "./solids.ts";

interface Kind {
  readonly name: string;
  readonly build: (random: Random) => Solid[];
  readonly color: Color;
}

/** The classes of Endres et al. Their first corpus has the first two. A scan's `label` counts them from 1. */
export const KINDS: readonly Kind[] = [
  { name: "box", build: buildCarton, color: [190, 150, 100] },
  { name: "balloon", build: buildBalloon, color: [214, 84, 96] },
  { name: "person", build: buildPerson, color: [88, 112, 168] },
  { name: "swivel chair", build: buildSwivelChair, color: [70, 74, 84] },
  { name: "chair", build: buildChair, color: [134, 92, 66] },
];

export interface CorpusOptions {
  readonly seed: number;
  readonly classes: number;
  readonly scenes: number;
  /** In all the scenes together. */
  readonly objects: number;
  /** Of each scan. */
  readonly points: number;
}

const FLOOR: Color = [168, 160, 148];
const PLASTER: Color = [206, 202, 192];
/** Metres, as are all lengths here. */
const WALL_HEIGHT = 2.6;
const RANGE_NOISE = 0.004;
/** Radians. */
const ELEVATIONS = [-1.05, 0.4] as const;

/**
 * One scan each of rooms in which objects stand about. The field `label` holds each point's class and `object` its
 * object within the scan; both are 0 for floor and walls.
 */
export function generateCorpus({ seed, classes, scenes, objects, points }: CorpusOptions): Cloud[] {
  const random = createRandom(seed);
  const labels = Array.from({ length: objects }, (_, object) => ({ label: 1 + (object % classes), rank: random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ label }) => label);
  return Array.from({ length: scenes }, (_, scene) => {
    const placed = place(
      labels.filter((_, object) => object % scenes === scene),
      random,
    );
    const worldFromScanner = standingAt([0, 0, between(random, 1.1, 1.6)], between(random, 0, 2 * Math.PI));
    const scanner = { worldFromScanner, elevations: ELEVATIONS, points, rangeNoise: RANGE_NOISE };
    return scanScene(`scan-${scene + 1}`, [...placed, ...buildRoom(random)], scanner, random);
  });
}

/** Around the scanner, each in a sector of its own and turned any way. A crowd stands further off. */
function place(labels: readonly number[], random: Random): SceneObject[] {
  const sector = (2 * Math.PI) / labels.length;
  const nearest = Math.max(1.5, 1.3 / sector);
  return labels.map((label, index) => {
    const { build, color } = KINDS[label - 1];
    const range = between(random, nearest, 3.2);
    const bearing = sector * index + between(random, 0, Math.max(0, sector - 1.3 / nearest));
    const worldFromObject = standingAt(
      [range * Math.cos(bearing), range * Math.sin(bearing), 0],
      between(random, 0, 2 * Math.PI),
    );
    return { solids: build(random), worldFromObject, color, label };
  });
}

function buildRoom(random: Random): SceneObject[] {
  const [x, y] = [between(random, 4, 5), between(random, 4, 5)];
  const walls = [-1, 1].flatMap((side) => [
    box([side * x, 0, WALL_HEIGHT / 2], [0.2, 2 * y, WALL_HEIGHT]),
    box([0, side * y, WALL_HEIGHT / 2], [2 * x, 0.2, WALL_HEIGHT]),
  ]);
  return [
    { solids: [box([0, 0, -0.1], [2 * x, 2 * y, 0.2])], worldFromObject: IDENTITY, color: FLOOR },
    { solids: walls, worldFromObject: IDENTITY, color: PLASTER },
  ];
}

/** One scan of a room that holds three objects of each kind. */
export function generateDiscoveryExample(seed: number): Cloud {
  const [scan] = generateCorpus({ seed, classes: KINDS.length, scenes: 1, objects: 3 * KINDS.length, points: 250_000 });
  return { ...scan, name: "room" };
}
