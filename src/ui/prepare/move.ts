import type { Axis, Vec3 } from "../../core/cloud/cloud.ts";
import { movesNothing, scaleAbout, turnAbout } from "../../core/cloud/moves.ts";
import type { Pose } from "../../core/cloud/pose.ts";
import { invert, translation } from "../../core/cloud/rigid.ts";
import { InputError } from "../../core/errors.ts";
import { poseFromText } from "../../core/formats/pose-file.ts";

/** The Transform tool's form. Only the fields of its kind count. An empty field is NaN. */
export interface Move {
  readonly kind: "shift" | "turn" | "scale" | "matrix";
  readonly shift: readonly number[];
  readonly degrees: number;
  readonly axis: Axis;
  readonly factor: number;
  readonly pivot: "centre" | "origin";
  readonly matrix: string;
  readonly isInverse: boolean;
}

export const NO_MOVE: Move = {
  kind: "shift",
  shift: [0, 0, 0],
  degrees: 0,
  axis: "z",
  factor: 1,
  pivot: "centre",
  matrix: "",
  isInverse: false,
};

const LACKING = {
  shift: "Type a shift first.",
  turn: "Type an angle first. It turns anticlockwise, seen from the axis's positive end.",
  scale: "Type a factor above 0, other than 1, first.",
  matrix: "Paste a 4×4 matrix that moves the points first.",
};

function poseOf({ kind, shift, degrees, axis, factor, matrix, isInverse }: Move, pivot: Vec3): Pose | undefined {
  switch (kind) {
    case "shift":
      return translation([shift[0] || 0, shift[1] || 0, shift[2] || 0]);
    case "turn":
      return turnAbout(axis, degrees || 0, pivot);
    case "scale":
      return factor > 0 ? scaleAbout(factor, pivot) : undefined;
    case "matrix": {
      if (matrix.trim() === "") return undefined;
      const pose = poseFromText("Matrix", matrix);
      return isInverse ? invert(pose) : pose;
    }
  }
}

/** The pose that the form gives, or what it lacks. */
export function poseOfMove(move: Move, centre: Vec3): Pose | string {
  try {
    const pose = poseOf(move, move.pivot === "centre" ? centre : [0, 0, 0]);
    if (!pose || movesNothing(pose)) return LACKING[move.kind];
    return pose.flat().every(Number.isFinite) ? pose : "The numbers are too large.";
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
