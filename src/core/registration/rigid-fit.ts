import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { AXES, type Axis, scale, type Vec3 } from "../cloud/cloud.ts";
import { determinantOf, type Pose } from "../cloud/pose.ts";
import { rotation, turnOnto } from "../cloud/rigid.ts";

type Coordinates = Float32Array | Float64Array;

export function unitVector(axis: Axis): Vec3 {
  return [Number(axis === "x"), Number(axis === "y"), Number(axis === "z")];
}

/** The rigid pose that brings the chosen source points nearest to the target points of the same indices. */
export function fitRigid(source: Coordinates, target: Coordinates, chosen: ArrayLike<number>, up?: Axis): Pose {
  const sourceMean = meanOf(source, chosen);
  const targetMean = meanOf(target, chosen);
  const covariance = [
    [0, 0, 0],
    [0, 0, 0],
    [0, 0, 0],
  ];
  for (let index = 0; index < chosen.length; index++) {
    const at = 3 * chosen[index];
    for (let row = 0; row < 3; row++) {
      const offset = target[at + row] - targetMean[row];
      for (let column = 0; column < 3; column++)
        covariance[row][column] += offset * (source[at + column] - sourceMean[column]);
    }
  }
  return turnOnto(nearestRotation(covariance, up), sourceMean, targetMean);
}

function meanOf(points: Coordinates, chosen: ArrayLike<number>): Vec3 {
  let x = 0;
  let y = 0;
  let z = 0;
  for (let index = 0; index < chosen.length; index++) {
    x += points[3 * chosen[index]];
    y += points[3 * chosen[index] + 1];
    z += points[3 * chosen[index] + 2];
  }
  return scale([x, y, z], 1 / chosen.length);
}

/** The rotation, about `up` if given, that is nearest to the upper left 3×3 of a matrix (Kabsch 1976). */
export function nearestRotation(matrix: Pose, up?: Axis): Pose {
  if (up) {
    const [first, second] = [1, 2].map((offset) => (AXES.indexOf(up) + offset) % 3);
    const sine = matrix[second][first] - matrix[first][second];
    return rotation(scale(unitVector(up), Math.atan2(sine, matrix[first][first] + matrix[second][second])));
  }
  const { leftSingularVectors, rightSingularVectors } = new SingularValueDecomposition(
    new Matrix(matrix.slice(0, 3).map((row) => row.slice(0, 3))),
  );
  const left = leftSingularVectors.to2DArray();
  const right = rightSingularVectors.to2DArray();
  const handedness = Math.sign(determinantOf(left) * determinantOf(right));
  const rows = left.map(([x, y, z]) => [...right.map((row) => x * row[0] + y * row[1] + handedness * z * row[2]), 0]);
  return [...rows, [0, 0, 0, 1]];
}
