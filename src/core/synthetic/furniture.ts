import type { Random } from "../random.ts";
import { between } from "./between.ts";
import { box, ellipsoid, type Solid, taperedCapsule } from "./solids.ts";

/** A board on four legs. Metres; `depth` runs along x and `width` along y. */
interface Stand {
  readonly depth: number;
  readonly width: number;
  readonly height: number;
  readonly thickness: number;
  readonly legWidth: number;
  /** From the board's edge to the middle of a leg. */
  readonly inset: number;
}

const SIDES = [-1, 1];

/** A dining chair that faces +x, with either upright slats or level rails in its back. */
export function buildChair(random: Random): Solid[] {
  const legWidth = between(random, 0.032, 0.045);
  const seat: Stand = {
    depth: between(random, 0.4, 0.48),
    width: between(random, 0.4, 0.5),
    height: between(random, 0.42, 0.48),
    thickness: between(random, 0.025, 0.045),
    legWidth,
    inset: legWidth,
  };
  const backHeight = between(random, 0.38, 0.55);
  const backX = seat.inset - seat.depth / 2;
  const backWidth = seat.width - 2 * seat.inset;
  const upright = (y: number, depth: number, width: number): Solid =>
    box([backX, y, seat.height + (backHeight - seat.thickness) / 2], [depth, width, backHeight]);
  const rail = (share: number): Solid =>
    box([backX, 0, seat.height + share * backHeight - 0.05], [0.02, backWidth, 0.07]);
  const filling =
    random() < 0.5 ? [-0.25, 0, 0.25].map((share) => upright(share * backWidth, 0.014, 0.04)) : [0.4, 0.7].map(rail);
  const posts = SIDES.map((side) => upright((side * backWidth) / 2, legWidth, legWidth));
  return [...buildStand(seat, random), ...posts, rail(1), ...filling];
}

export function buildTable(random: Random): Solid[] {
  const top: Stand = {
    depth: between(random, 1, 1.7),
    width: between(random, 0.65, 0.95),
    height: between(random, 0.7, 0.78),
    thickness: between(random, 0.025, 0.05),
    legWidth: between(random, 0.05, 0.08),
    inset: between(random, 0.07, 0.13),
  };
  return buildStand(top, random);
}

/** The legs are either square, or round and tapering. An apron joins them under the board. */
function buildStand({ depth, width, height, thickness, legWidth, inset }: Stand, random: Random): Solid[] {
  const legX = depth / 2 - inset;
  const legY = width / 2 - inset;
  // Legs and apron end inside the board, so that no two faces meet back to back.
  const boardZ = height - thickness / 2;
  const apronHeight = 1.6 * legWidth;
  const apronZ = boardZ - apronHeight / 2;
  const footRadius = 0.3 * legWidth;
  const isSquare = random() < 0.5;
  const leg = (x: number, y: number): Solid =>
    isSquare
      ? box([x, y, boardZ / 2], [legWidth, legWidth, boardZ])
      : taperedCapsule([x, y, boardZ - legWidth / 2], legWidth / 2, [x, y, footRadius], footRadius);
  return [
    box([0, 0, boardZ], [depth, width, thickness]),
    ...SIDES.flatMap((side) => [
      leg(legX, side * legY),
      leg(-legX, side * legY),
      box([0, side * legY, apronZ], [2 * legX, legWidth / 2, apronHeight]),
      box([side * legX, 0, apronZ], [legWidth / 2, 2 * legY, apronHeight]),
    ]),
  ];
}

/** An open bookcase that faces +x, with rows of books that leave part of each shelf free. */
export function buildBookcase(random: Random): { frame: Solid[]; books: Solid[] } {
  const [depth, width, board, pitch] = [0.32, between(random, 1.2, 1.5), 0.025, 0.38];
  const levels = [0, 1, 2, 3, 4].map((level) => 0.06 + level * pitch);
  const height = 0.06 + levels.length * pitch;
  const frame = [
    box([(board - depth) / 2, 0, height / 2], [board, width, height]),
    ...SIDES.map((side) => box([0, (side * width) / 2, height / 2], [depth, board, height])),
    ...[...levels, height].map((z) => box([0, 0, z], [depth, width, board])),
  ];
  const books = levels.flatMap((z) => {
    const side = random() < 0.5 ? -1 : 1;
    return Array.from({ length: Math.floor(between(random, 3, 10)) }, (_, place) => {
      const tall = between(random, 0.19, 0.32);
      return box([0, side * (width / 2 - 0.06 - 0.1 * place), z + tall / 2], [0.8 * tall, 0.09, tall]);
    });
  });
  return { frame, books };
}

/** A sofa for three that faces +x. */
export function buildSofa(): Solid[] {
  return [
    box([0, 0, 0.16], [0.9, 2.1, 0.32]),
    box([-0.36, 0, 0.55], [0.18, 2.1, 0.5]),
    ...SIDES.flatMap((side) => [
      box([0, side * 1.05, 0.27], [0.9, 0.22, 0.54]),
      taperedCapsule([-0.34, side * 1.05, 0.54], 0.12, [0.34, side * 1.05, 0.54], 0.12),
    ]),
    ...[-0.62, 0, 0.62].flatMap((y) => [
      box([0.1, y, 0.39], [0.72, 0.58, 0.14]),
      ellipsoid(
        [-0.22, y, 0.68],
        [
          [0.11, 0, 0.03],
          [0, 0.31, 0],
          [-0.066, 0, 0.242],
        ],
      ),
    ]),
  ];
}

/** A floor lamp with a globe. */
export function buildLamp(): Solid[] {
  return [
    box([0, 0, 0.02], [0.3, 0.3, 0.04]),
    taperedCapsule([0, 0, 0.02], 0.02, [0, 0, 1.5], 0.015),
    taperedCapsule([0, 0, 1.6], 0.2, [0, 0, 1.75], 0.13),
  ];
}
