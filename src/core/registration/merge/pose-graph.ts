import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { type Axis, dot, subtract } from "../../cloud/cloud.ts";
import { type Pose, transformPoint } from "../../cloud/pose.ts";
import { compose, invert, rotate } from "../../cloud/rigid.ts";
import { TIE_LENGTH } from "../grip.ts";
import { freeUnknowns, MotionEquations, poseOfMotion } from "../motion-equations.ts";
import type { Link } from "./links.ts";

const ROUNDS = 3;
const TIES_PER_LINK = 200;
/** A weak tie in all directions holds what a link's surfaces leave free. */
const POINT_WEIGHT = 1e-4;

/**
 * Spreads the misfit of the loops over the links. A link asks that its ties stay on the planes where its own pose put
 * them, so it gives way in the directions that its overlap holds least. Scan 0 stays, as do scans without a link.
 * `links` must join all their scans to scan 0.
 */
export function relaxPoses(start: readonly Pose[], links: readonly Link[], up: Axis | undefined): Pose[] {
  const poses = [...start];
  const moving = [...new Set(links.flatMap(({ source, target }) => [source, target]))].filter((scan) => scan !== 0);
  const unknowns = freeUnknowns(up);
  const size = unknowns.length;
  for (let round = 0; round < ROUNDS && moving.length > 0; round++) {
    const stiffness = new Matrix(size * moving.length, size * moving.length);
    const pull = new Matrix(size * moving.length, 1);
    for (const link of links) {
      // Only the source's motion less the target's changes the link's misfit.
      const equations = sumLink(link, poses);
      const block = equations.matrix(unknowns);
      const ends = [
        { first: size * moving.indexOf(link.source), sign: 1 },
        { first: size * moving.indexOf(link.target), sign: -1 },
      ].filter(({ first }) => first >= 0);
      for (const rows of ends) {
        for (const [row, unknown] of unknowns.entries()) {
          addTo(pull, rows.first + row, 0, rows.sign * equations.pull[unknown]);
          for (const columns of ends) {
            for (let column = 0; column < size; column++) {
              addTo(
                stiffness,
                rows.first + row,
                columns.first + column,
                rows.sign * columns.sign * block.get(row, column),
              );
            }
          }
        }
      }
    }
    const cholesky = new CholeskyDecomposition(stiffness);
    // Only ties on one line leave a motion wholly free, and then the links' own poses stand.
    if (!cholesky.isPositiveDefinite()) break;
    const solution = cholesky.solve(pull).getColumn(0);
    for (const [index, scan] of moving.entries()) {
      const values = solution.slice(size * index, size * (index + 1));
      poses[scan] = compose(poseOfMotion(values, unknowns, [0, 0, 0], 0).pose, poses[scan]);
    }
  }
  return poses;
}

function addTo(matrix: Matrix, row: number, column: number, amount: number): void {
  matrix.set(row, column, matrix.get(row, column) + amount);
}

/** The equations that move the source's copy of each tie onto the target's, in the world. */
function sumLink({ source, target, pose, contact: { ties, tieCount } }: Link, poses: readonly Pose[]): MotionEquations {
  const equations = new MotionEquations();
  const throughSource = compose(poses[source], invert(pose));
  const stride = Math.ceil(tieCount / TIES_PER_LINK);
  for (let at = 0; at < ties.length; at += stride * TIE_LENGTH) {
    const [x, y, z, normalX, normalY, normalZ] = ties.subarray(at, at + TIE_LENGTH);
    const weight = stride * ties[at + TIE_LENGTH - 1];
    const point = transformPoint(throughSource, [x, y, z]);
    const gap = subtract(transformPoint(poses[target], [x, y, z]), point);
    const hasPlane = !Number.isNaN(normalX);
    equations.addPoint(...point, ...gap, hasPlane ? POINT_WEIGHT * weight : weight);
    if (!hasPlane) continue;
    const normal = rotate(poses[target], [normalX, normalY, normalZ]);
    equations.addPlane(...point, ...normal, dot(normal, gap), weight);
  }
  return equations;
}
