import { InputError } from "../errors.ts";
import { add, cross, distance, dot, scale, subtract, type Vec3 } from "./cloud.ts";
import { determinantOf, type Pose, quaternionOf, transformPoint } from "./pose.ts";

export const IDENTITY: Pose = translation([0, 0, 0]);

export function translation([x, y, z]: Vec3): Pose {
  return [
    [1, 0, 0, x],
    [0, 1, 0, y],
    [0, 0, 1, z],
    [0, 0, 0, 1],
  ];
}

export function scaling(factor: number): Pose {
  return IDENTITY.map((row, index) => (index < 3 ? row.map((value) => factor * value) : row));
}

/** The turn about the origin by |v| radians around v (Rodrigues' formula). */
export function rotation(vector: Vec3): Pose {
  const angle = Math.hypot(vector[0], vector[1], vector[2]);
  const [x, y, z] = scale(vector, 1 / (angle || 1));
  const cosine = Math.cos(angle);
  const sine = Math.sin(angle);
  const rest = 1 - cosine;
  return [
    [cosine + x * x * rest, x * y * rest - z * sine, x * z * rest + y * sine, 0],
    [x * y * rest + z * sine, cosine + y * y * rest, y * z * rest - x * sine, 0],
    [x * z * rest - y * sine, y * z * rest + x * sine, cosine + z * z * rest, 0],
    [0, 0, 0, 1],
  ];
}

/** Applies the poses from right to left: `compose(aFromB, bFromC)` is `aFromC`. */
export function compose(...poses: readonly Pose[]): Pose {
  return poses.reduce((left, [first, second, third]) =>
    left.map(([x, y, z, shift]) => [
      x * first[0] + y * second[0] + z * third[0],
      x * first[1] + y * second[1] + z * third[1],
      x * first[2] + y * second[2] + z * third[2],
      x * first[3] + y * second[3] + z * third[3] + shift,
    ]),
  );
}

/** Exact also for a matrix whose printed digits leave it not quite rigid, which matters far from the origin. */
export function invert(pose: Pose): Pose {
  const [x, y, z] = [0, 1, 2].map((column): Vec3 => [pose[0][column], pose[1][column], pose[2][column]]);
  const rows = [cross(y, z), cross(z, x), cross(x, y)];
  const determinant = x[0] * rows[0][0] + x[1] * rows[0][1] + x[2] * rows[0][2];
  const linear = [...rows.map((row) => [...scale(row, 1 / determinant), 0]), [0, 0, 0, 1]];
  return compose(linear, translation([-pose[0][3], -pose[1][3], -pose[2][3]]));
}

/** Turns a direction, without the pose's shift. */
export function rotate(pose: Pose, direction: Vec3): Vec3 {
  return transformPoint(withShift(pose, [0, 0, 0]), direction);
}

function withShift(pose: Pose, shift: Vec3): Pose {
  return pose.map(([x, y, z], row) => [x, y, z, shift[row] ?? 1]);
}

/** The pose that turns as `turn` does and takes the point `from` to `to`. */
export function turnOnto(turn: Pose, from: Vec3, to: Vec3): Pose {
  return withShift(turn, subtract(to, rotate(turn, from)));
}

/** The axis of a pose's turn, times its angle in radians (0 to π). */
export function rotationVectorOf(pose: Pose): Vec3 {
  const [w, x, y, z] = quaternionOf(pose);
  const halfSine = Math.hypot(x, y, z);
  return scale([x, y, z], ((w < 0 ? -2 : 2) * Math.atan2(halfSine, Math.abs(w))) / (halfSine || 1));
}

/** How two poses of one cloud differ: the turn between them, and how far apart they put its point `center`. */
export function poseDifference(first: Pose, second: Pose, center: Vec3): { degrees: number; distance: number } {
  return {
    degrees: (Math.hypot(...rotationVectorOf(compose(first, invert(second)))) * 180) / Math.PI,
    distance: distance(transformPoint(first, center), transformPoint(second, center)),
  };
}

/** The pose a fraction of the way between two, along which the point `center` goes straight. */
export function interpolate(from: Pose, to: Pose, fraction: number, center: Vec3): Pose {
  const turn = rotation(scale(rotationVectorOf(compose(to, invert(from))), fraction));
  const [start, end] = [from, to].map((pose) => transformPoint(pose, center));
  return turnOnto(compose(turn, from), center, add(start, scale(subtract(end, start), fraction)));
}

/** By how much a pose's axes may differ from unit vectors at right angles, as those of a matrix of few digits do. */
const RIGID_WITHIN = 0.02;

export function requireRigid(pose: Pose, name = "The given pose"): void {
  const rows = pose.slice(0, 3);
  const isSquare = rows.every((row, i) =>
    rows.every((other, j) => Math.abs(dot(row, other) - Number(i === j)) < RIGID_WITHIN),
  );
  if (!isSquare || determinantOf(pose) < 0 || !rows.flat().every(Number.isFinite)) {
    throw new InputError(`${name} scales, shears or mirrors. Alignment needs a pose that only turns and shifts.`);
  }
}
