import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { type Axis, add, cross, dot, scale, type Vec3 } from "../cloud/cloud.ts";
import { freeUnknowns, MotionEquations } from "./motion-equations.ts";
import type { Slide } from "./types.ts";

/**
 * A tie is a point where two surfaces agree: its place, half the sum and half the difference of the two normals (NaN
 * for lone points), and its weight.
 */
export const TIE_LENGTH = 10;

/** How well some ties hold a pose. */
export interface Grip {
  readonly ties: Float32Array;
  readonly tieCount: number;
  /** Their mean weight: near 1 on smooth surfaces, and under 0.05 in scatter. */
  readonly smoothness: number;
  /** Their mean, and their RMS distance from it. */
  readonly center: Vec3;
  readonly extent: number;
  /** The geometric mean of the stiffness, for each tie, against the looser half of all motions. At most 1/3. */
  readonly firmness: number;
  readonly slides: Slide[];
}

/** A motion whose stiffness is below this share of the ties' weight, plus what their noise could give, is free. */
const LOOSEST = 7e-4;
const NOISE_MARGIN = 2;
/** Keeps the firmness of a plane above zero, so that poses which all slide can still be ranked. */
const LEAST_STIFFNESS = 1e-4;

/**
 * The stiffness of a motion is how far it lifts the ties off the surfaces: the eigenvalues of Σ J·Jᵀ, with turns in
 * units of the ties' extent. Noise in the normals would make even a plane look stiff. So one J is taken from each
 * surface, whose noise is independent: (abᵀ + baᵀ)/2 = mmᵀ − hhᵀ for m = (a + b)/2 and h = (a − b)/2.
 */
export function measureGrip(ties: Float32Array, voxel: number, up: Axis | undefined): Grip {
  const count = ties.length / TIE_LENGTH;
  const { center, extent } = locateTies(ties);
  if (count === 0) return { ties, tieCount: 0, smoothness: 0, center, extent, firmness: 0, slides: [] };
  const unit = extent + voxel;
  const equations = new MotionEquations();
  const { weight, noise } = sumTies(ties, center, unit, equations);
  const unknowns = freeUnknowns(up);
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(equations.matrix(unknowns), {
    assumeSymmetric: true,
  });
  const looser = realEigenvalues.slice(0, unknowns.length / 2);
  const logarithms = looser.map((stiffness) => Math.log(Math.max(stiffness, LEAST_STIFFNESS * weight) / count));
  const free = realEigenvalues
    .filter((stiffness) => stiffness < LOOSEST * weight + NOISE_MARGIN * noise)
    .map((_, column) =>
      [0, 1, 2, 3, 4, 5].map((unknown) => eigenvectorMatrix.getColumn(column)[unknowns.indexOf(unknown)] ?? 0),
    );
  return {
    ties,
    tieCount: count,
    smoothness: weight / count,
    center,
    extent,
    firmness: Math.exp(logarithms.reduce((sum, value) => sum + value) / looser.length),
    slides: nameSlides(free, center, unit),
  };
}

function locateTies(ties: Float32Array): { center: Vec3; extent: number } {
  let x = 0;
  let y = 0;
  let z = 0;
  let squares = 0;
  for (let at = 0; at < ties.length; at += TIE_LENGTH) {
    x += ties[at];
    y += ties[at + 1];
    z += ties[at + 2];
    squares += ties[at] ** 2 + ties[at + 1] ** 2 + ties[at + 2] ** 2;
  }
  const share = TIE_LENGTH / (ties.length || 1);
  const center = scale([x, y, z], share);
  return { center, extent: Math.sqrt(Math.max(0, share * squares - dot(center, center))) };
}

/** Returns the total weight, and about the standard deviation that the normals' noise leaves in a stiffness. */
function sumTies(
  ties: Float32Array,
  [centerX, centerY, centerZ]: Vec3,
  unit: number,
  equations: MotionEquations,
): { weight: number; noise: number } {
  let total = 0;
  let variance = 0;
  for (let at = 0; at < ties.length; at += TIE_LENGTH) {
    const x = (ties[at] - centerX) / unit;
    const y = (ties[at + 1] - centerY) / unit;
    const z = (ties[at + 2] - centerZ) / unit;
    const weight = ties[at + 9];
    total += weight;
    if (Number.isNaN(ties[at + 3])) {
      equations.addPoint(x, y, z, 0, 0, 0, weight / 3);
      continue;
    }
    equations.addPlane(x, y, z, ties[at + 3], ties[at + 4], ties[at + 5], 0, weight);
    equations.addPlane(x, y, z, ties[at + 6], ties[at + 7], ties[at + 8], 0, -weight);
    variance += (weight * (ties[at + 6] ** 2 + ties[at + 7] ** 2 + ties[at + 8] ** 2)) ** 2;
  }
  return { weight: total, noise: Math.sqrt(variance) };
}

/** A free motion is a turn if it is about an axis within this many extents; otherwise it is nearly a shift. */
const FARTHEST_AXIS = 5;

/** Free motions (ω, t) come as any mixture of each other. The mixtures with the least and most ω are the pure ones. */
function nameSlides(free: number[][], center: Vec3, unit: number): Slide[] {
  if (free.length === 0) return [];
  const motions = new Matrix(free);
  const turns = motions.subMatrix(0, free.length - 1, 0, 2);
  const { eigenvectorMatrix } = new EigenvalueDecomposition(turns.mmul(turns.transpose()), { assumeSymmetric: true });
  return eigenvectorMatrix
    .transpose()
    .mmul(motions)
    .to2DArray()
    .map(([turnX, turnY, turnZ, x, y, z]): Slide => {
      const turn: Vec3 = [turnX, turnY, turnZ];
      if (FARTHEST_AXIS * Math.hypot(...turn) < Math.hypot(x, y, z)) {
        return { kind: "shift", axis: direction([x, y, z]), through: center };
      }
      const toAxis = scale(cross(turn, [x, y, z]), unit / dot(turn, turn));
      return { kind: "turn", axis: direction(turn), through: add(center, toAxis) };
    });
}

/** Of length one, with its largest component positive. */
function direction(vector: Vec3): Vec3 {
  return scale(vector, (Math.max(...vector) >= -Math.min(...vector) ? 1 : -1) / Math.hypot(...vector));
}
