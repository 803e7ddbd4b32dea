import type { Random } from "../random.ts";
import { between } from "./between.ts";
import { box, type Solid, taperedCapsule } from "./solids.ts";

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
