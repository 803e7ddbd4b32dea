import {
  type Cloud,
  createCloud,
  cross,
  dot,
  type Field,
  fileCoordinates,
  findField,
  type Vec3,
  type Viewpoint,
  withoutExactPositions,
} from "./cloud.ts";
import { factsAfterMove } from "./georeference.ts";

/** A 4×4 matrix by rows that acts on column vectors. Name it for its frames, as in `targetFromSource`. */
export type Pose = readonly (readonly number[])[];

export const NORMAL_FIELDS = ["normal_x", "normal_y", "normal_z"] as const;

export function transformPoint(pose: Pose, [x, y, z]: Vec3): Vec3 {
  const [row0, row1, row2] = pose;
  return [
    row0[0] * x + row0[1] * y + row0[2] * z + row0[3],
    row1[0] * x + row1[1] * y + row1[2] * z + row1[3],
    row2[0] * x + row2[1] * y + row2[2] * z + row2[3],
  ];
}

/** Moves a cloud's file coordinates, its normals and its viewpoint. */
export function transformCloud(cloud: Cloud, pose: Pose): Cloud {
  const source = fileCoordinates(cloud);
  const coordinates = new Float64Array(source.length);
  for (let axis = 0; axis < 3; axis++) {
    const [alongX, alongY, alongZ, shift] = pose[axis];
    for (let at = 0; at < source.length; at += 3) {
      coordinates[at + axis] = alongX * source[at] + alongY * source[at + 1] + alongZ * source[at + 2] + shift;
    }
  }
  const moved = createCloud(cloud.name, coordinates, {
    viewpoint: transformViewpoint(cloud.viewpoint, pose),
    fields: transformNormals(cloud, pose),
    dropped: cloud.dropped,
    las: cloud.las && factsAfterMove(cloud, cloud.las, pose),
  });
  // A float32 cloud that stays near zero has no further digits worth keeping.
  return source instanceof Float32Array && moved.origin.every((value) => value === 0)
    ? withoutExactPositions(moved)
    : moved;
}

/** Of the pose's upper left 3×3. Negative when it mirrors. */
export function determinantOf(pose: Pose): number {
  return dot(pose[0], cross(pose[1], pose[2]));
}

/** Normals move by the inverse transpose, which is the matrix of cofactors over the determinant. */
function transformNormals(cloud: Cloud, pose: Pose): readonly Field[] {
  const normalFields = NORMAL_FIELDS.map((name) => findField(cloud, name));
  const components = normalFields
    .map((field) => (field?.width === 1 ? field.values : undefined))
    .filter((values) => values instanceof Float32Array || values instanceof Float64Array);
  if (components.length < 3) return cloud.fields;
  const cofactors = [cross(pose[1], pose[2]), cross(pose[2], pose[0]), cross(pose[0], pose[1])];
  const handedness = Math.sign(determinantOf(pose));
  const turned = components.map((values) => values.slice());
  const normal = [0, 0, 0];
  for (let point = 0; point < cloud.count; point++) {
    for (let axis = 0; axis < 3; axis++) normal[axis] = components[axis][point];
    const x = dot(cofactors[0], normal);
    const y = dot(cofactors[1], normal);
    const z = dot(cofactors[2], normal);
    const scale = handedness * Math.sqrt(dot(normal, normal) / (x * x + y * y + z * z || 1));
    turned[0][point] = scale * x;
    turned[1][point] = scale * y;
    turned[2][point] = scale * z;
  }
  return cloud.fields.map((field) => ({ ...field, values: turned[normalFields.indexOf(field)] ?? field.values }));
}

function transformViewpoint({ position, orientation: [w, x, y, z] }: Viewpoint, pose: Pose): Viewpoint {
  const [turnW, turnX, turnY, turnZ] = quaternionOf(pose);
  return {
    position: transformPoint(pose, position),
    orientation: [
      turnW * w - turnX * x - turnY * y - turnZ * z,
      turnW * x + turnX * w + turnY * z - turnZ * y,
      turnW * y - turnX * z + turnY * w + turnZ * x,
      turnW * z + turnX * y - turnY * x + turnZ * w,
    ],
  };
}

/** The rotation of a pose as (w, x, y, z). Row i below is 4·qᵢ·q; the one with the largest qᵢ is the most exact. */
export function quaternionOf([[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]]: Pose): number[] {
  const scale = Math.hypot(xx, yx, zx);
  const rows = [
    [scale + xx + yy + zz, zy - yz, xz - zx, yx - xy],
    [zy - yz, scale + xx - yy - zz, xy + yx, xz + zx],
    [xz - zx, xy + yx, scale - xx + yy - zz, yz + zy],
    [yx - xy, xz + zx, yz + zy, scale - xx - yy + zz],
  ];
  const diagonal = rows.map((row, index) => row[index]);
  const best = rows[diagonal.indexOf(Math.max(...diagonal))];
  return best.map((value) => value / (Math.hypot(...best) || 1));
}

export function movePositions(positions: Float32Array, pose: Pose): Float32Array {
  const moved = new Float32Array(positions.length);
  moveInto(moved, positions, Float64Array.from(pose.flat()));
  return moved;
}

function moveInto(moved: Float32Array, positions: Float32Array, matrix: Float64Array): void {
  for (let at = 0; at < positions.length; at += 3) {
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    moved[at] = matrix[0] * x + matrix[1] * y + matrix[2] * z + matrix[3];
    moved[at + 1] = matrix[4] * x + matrix[5] * y + matrix[6] * z + matrix[7];
    moved[at + 2] = matrix[8] * x + matrix[9] * y + matrix[10] * z + matrix[11];
  }
}
