import type { Vec3 } from "../cloud/cloud.ts";
import type { Random } from "../random.ts";
import { between } from "./between.ts";
import { box, ellipsoid, type Solid, taperedCapsule } from "./solids.ts";

// Metres. Each faces +x, and stands on z = 0 at the origin.

const SIDES = [-1, 1];

function upright(center: Vec3, [x, y, z]: Vec3): Solid {
  return ellipsoid(center, [
    [x, 0, 0],
    [0, y, 0],
    [0, 0, z],
  ]);
}

export function buildCarton(random: Random): Solid[] {
  const height = between(random, 0.25, 0.6);
  return [box([0, 0, height / 2], [between(random, 0.3, 0.5), between(random, 0.35, 0.7), height])];
}

/** As large as a carton. It lies on the floor or floats. */
export function buildBalloon(random: Random): Solid[] {
  const radius = between(random, 0.17, 0.3);
  const halfHeight = radius * between(random, 1, 1.25);
  const clearance = random() < 0.5 ? 0 : between(random, 0.3, 1.2);
  return [upright([0, 0, clearance + halfHeight], [radius, radius, halfHeight])];
}

/** Standing or in mid-stride, with the arms anywhere from hanging to stretched out. */
export function buildPerson(random: Random): Solid[] {
  const height = between(random, 1.55, 1.9);
  const girth = between(random, 0.9, 1.25);
  const stride = between(random, -0.25, 0.25);
  const limbs = SIDES.flatMap((side) => {
    const knee: Vec3 = [0.03 + side * stride * 0.5, side * 0.11, 0.28 * height];
    const ankle: Vec3 = [side * stride, side * between(random, 0.1, 0.18), 0.06];
    const shoulder: Vec3 = [0, side * 0.2 * girth, 0.81 * height];
    const reach = (from: Vec3, raised: number, outward: number): Vec3 => [
      from[0] + 0.17 * height * Math.sin(raised) * Math.cos(outward),
      from[1] + 0.17 * height * Math.sin(raised) * Math.sin(outward) * side,
      from[2] - 0.17 * height * Math.cos(raised),
    ];
    const raised = 0.1 + 1.2 * random() ** 3;
    const elbow = reach(shoulder, raised, between(random, 0.3, 1.8));
    return [
      taperedCapsule([0, side * 0.09, 0.5 * height], 0.09 * girth, knee, 0.06),
      taperedCapsule(knee, 0.06, ankle, 0.045),
      taperedCapsule(ankle, 0.045, [ankle[0] + 0.17, ankle[1], 0.035], 0.035),
      taperedCapsule(shoulder, 0.055, elbow, 0.045),
      taperedCapsule(elbow, 0.045, reach(elbow, raised + between(random, 0, 1.2), between(random, -0.3, 0.8)), 0.035),
    ];
  });
  return [
    upright([0, 0, 0.56 * height], [0.12 * girth, 0.17 * girth, 0.16]),
    upright([0, 0, 0.72 * height], [0.125 * girth, 0.19 * girth, 0.15 * height]),
    taperedCapsule([0, 0, 0.84 * height], 0.05, [0.01, 0, 0.9 * height], 0.045),
    upright([0.02, 0, height - 0.115], [0.1, 0.08, 0.115]),
    ...limbs,
  ];
}

/** On a star of five castors, with or without armrests. */
export function buildSwivelChair(random: Random): Solid[] {
  const seatHeight = between(random, 0.42, 0.54);
  const halfWidth = between(random, 0.22, 0.27);
  const halfBack = between(random, 0.18, 0.28);
  const turn = between(random, 0, 2 * Math.PI);
  const star = [0, 1, 2, 3, 4].map((spoke) => {
    const angle = turn + (2 * Math.PI * spoke) / 5;
    return taperedCapsule([0, 0, 0.13], 0.028, [0.3 * Math.cos(angle), 0.3 * Math.sin(angle), 0.03], 0.03);
  });
  const armrests = SIDES.flatMap((side) => {
    const y = side * (halfWidth + 0.02);
    return [
      taperedCapsule([0, 0.8 * y, seatHeight - 0.03], 0.018, [0, y, seatHeight + 0.2], 0.018),
      taperedCapsule([-0.13, y, seatHeight + 0.21], 0.025, [0.13, y, seatHeight + 0.21], 0.025),
    ];
  });
  return [
    ...star,
    taperedCapsule([0, 0, 0.13], 0.03, [0, 0, seatHeight - 0.05], 0.025),
    upright([0, 0, seatHeight], [halfWidth + 0.02, halfWidth, 0.055]),
    taperedCapsule([-0.22, 0, seatHeight - 0.02], 0.025, [-0.3, 0, seatHeight + 0.25], 0.025),
    upright([-0.26, 0, seatHeight + 0.08 + halfBack], [0.045, halfWidth - 0.02, halfBack]),
    ...(random() < 0.5 ? armrests : []),
  ];
}
