import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { AXES, type Axis, add, type Vec3 } from "../cloud/cloud.ts";
import type { Pose } from "../cloud/pose.ts";
import { rotation, turnOnto } from "../cloud/rigid.ts";

/** Of the six unknowns (a turn about x, y and z, then a shift along them), those that may change. */
export function freeUnknowns(up: Axis | undefined): number[] {
  return up ? [AXES.indexOf(up), 3, 4, 5] : [0, 1, 2, 3, 4, 5];
}

/** Keeps a motion that nothing constrains at zero. It is a share of the stiffness of the other turns or shifts. */
const DAMPING = 1e-9;

/**
 * The least-squares equations of a small motion: a turn ω about a pivot and a shift t, under which a point p (about
 * the pivot) moves by ω × p + t.
 */
export class MotionEquations {
  /** The upper triangle of Σ w·J·Jᵀ as a 6×6 matrix. */
  private readonly stiffness = new Float64Array(36);
  /** Σ w·J·gap. */
  readonly pull = new Float64Array(6);
  /** Σ w·(1, x, y, z, xx, xy, xz, yy, yz, zz) of the points that are tied in all directions. */
  private readonly moments = new Float64Array(10);

  /** Asks that the point (x, y, z) move by `gap` along a unit direction n. Its row is J = (p × n, n). */
  addPlane(x: number, y: number, z: number, nx: number, ny: number, nz: number, gap: number, weight: number): void {
    const { stiffness, pull } = this;
    const turnX = y * nz - z * ny;
    const turnY = z * nx - x * nz;
    const turnZ = x * ny - y * nx;
    let row = weight * turnX;
    stiffness[0] += row * turnX;
    stiffness[1] += row * turnY;
    stiffness[2] += row * turnZ;
    stiffness[3] += row * nx;
    stiffness[4] += row * ny;
    stiffness[5] += row * nz;
    pull[0] += row * gap;
    row = weight * turnY;
    stiffness[7] += row * turnY;
    stiffness[8] += row * turnZ;
    stiffness[9] += row * nx;
    stiffness[10] += row * ny;
    stiffness[11] += row * nz;
    pull[1] += row * gap;
    row = weight * turnZ;
    stiffness[14] += row * turnZ;
    stiffness[15] += row * nx;
    stiffness[16] += row * ny;
    stiffness[17] += row * nz;
    pull[2] += row * gap;
    row = weight * nx;
    stiffness[21] += row * nx;
    stiffness[22] += row * ny;
    stiffness[23] += row * nz;
    pull[3] += row * gap;
    row = weight * ny;
    stiffness[28] += row * ny;
    stiffness[29] += row * nz;
    pull[4] += row * gap;
    row = weight * nz;
    stiffness[35] += row * nz;
    pull[5] += row * gap;
  }

  /** Asks that the point (x, y, z) move by (dx, dy, dz). */
  addPoint(x: number, y: number, z: number, dx: number, dy: number, dz: number, weight: number): void {
    const { moments, pull } = this;
    const weightedX = weight * x;
    const weightedY = weight * y;
    const weightedZ = weight * z;
    moments[0] += weight;
    moments[1] += weightedX;
    moments[2] += weightedY;
    moments[3] += weightedZ;
    moments[4] += weightedX * x;
    moments[5] += weightedX * y;
    moments[6] += weightedX * z;
    moments[7] += weightedY * y;
    moments[8] += weightedY * z;
    moments[9] += weightedZ * z;
    pull[0] += weightedY * dz - weightedZ * dy;
    pull[1] += weightedZ * dx - weightedX * dz;
    pull[2] += weightedX * dy - weightedY * dx;
    pull[3] += weight * dx;
    pull[4] += weight * dy;
    pull[5] += weight * dz;
  }

  /** Σ w·J·Jᵀ over the given unknowns. */
  matrix(unknowns: readonly number[]): Matrix {
    const [count, x, y, z, xx, xy, xz, yy, yz, zz] = this.moments;
    const ofPoints = [
      [yy + zz, -xy, -xz, 0, -z, y],
      [0, xx + zz, -yz, z, 0, -x],
      [0, 0, xx + yy, -y, x, 0],
      [0, 0, 0, count, 0, 0],
      [0, 0, 0, 0, count, 0],
      [0, 0, 0, 0, 0, count],
    ];
    const matrix = new Matrix(unknowns.length, unknowns.length);
    for (let row = 0; row < unknowns.length; row++) {
      for (let column = row; column < unknowns.length; column++) {
        const value = this.stiffness[6 * unknowns[row] + unknowns[column]] + ofPoints[unknowns[row]][unknowns[column]];
        matrix.set(row, column, value).set(column, row, value);
      }
    }
    return matrix;
  }

  /** The best motion, or null when nothing was added. `length` is about the points' distance from the pivot. */
  solve(up: Axis | undefined, pivot: Vec3, length: number): Motion | null {
    const unknowns = freeUnknowns(up);
    const matrix = this.matrix(unknowns);
    const damping = DAMPING * (this.stiffness[21] + this.stiffness[28] + this.stiffness[35] + this.moments[0]);
    unknowns.forEach((unknown, row) => {
      matrix.set(row, row, matrix.get(row, row) + damping * (unknown < 3 ? length * length : 1));
    });
    const cholesky = new CholeskyDecomposition(matrix);
    if (!cholesky.isPositiveDefinite()) return null;
    const solution = cholesky.solve(Matrix.columnVector(unknowns.map((unknown) => this.pull[unknown])));
    return poseOfMotion(solution.getColumn(0), unknowns, pivot, length);
  }
}

/** The values of the free unknowns as two vectors, with zeros for the others. */
export function splitMotion(values: readonly number[], unknowns: readonly number[]): [turn: Vec3, shift: Vec3] {
  const at = (unknown: number): number => values[unknowns.indexOf(unknown)] ?? 0;
  return [
    [at(0), at(1), at(2)],
    [at(3), at(4), at(5)],
  ];
}

export function poseOfMotion(
  values: readonly number[],
  unknowns: readonly number[],
  pivot: Vec3,
  length: number,
): Motion {
  const [turn, shift] = splitMotion(values, unknowns);
  return {
    pose: turnOnto(rotation(turn), pivot, add(pivot, shift)),
    size: length * Math.hypot(...turn) + Math.hypot(...shift),
  };
}

export interface Motion {
  readonly pose: Pose;
  /** About how far it moves the points. */
  readonly size: number;
}
