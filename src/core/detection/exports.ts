import { gatherRows } from "../arrays.ts";
import { AXES, type Cloud, createCloud, DEFAULT_VIEWPOINT } from "../cloud/cloud.ts";
import { transformCloud } from "../cloud/pose.ts";
import { compose, translation } from "../cloud/rigid.ts";
import { indicesWhere, keepPoints } from "../cloud/subset.ts";
import { csvCell } from "../formats/text/csv-cell.ts";
import type { Detection, Model, Peak, SceneKeypoints, SearchResult } from "./types.ts";

const BOX_COLUMNS = ["box", "side", "axis1", "axis2", "axis3"].flatMap((name) =>
  (name === "side" ? [1, 2, 3] : AXES).map((part) => `${name}_${part}`),
);
/** The upper three rows of the matrix. */
const POSE_COLUMNS = [1, 2, 3].flatMap((row) => [1, 2, 3, 4].map((column) => `pose_${row}${column}`));

export function tableAsCsv(rows: readonly (readonly (string | number)[])[]): string {
  return rows
    .map((row) => `${row.map((cell) => (typeof cell === "string" ? csvCell(cell) : cell)).join(",")}\r\n`)
    .join("");
}

/** The cells of a box or a pose that a detection lacks are empty. */
export function detectionsAsCsv(file: string, detections: readonly Detection[]): string {
  const rows = detections.map(({ class: name, center, score, box, scale, example, pose }) => [
    file,
    name,
    ...center,
    score,
    ...(box ? [box.center, box.sides, ...box.axes].flat() : BOX_COLUMNS.map(() => "")),
    scale ?? 1,
    example?.name ?? "",
    ...(pose ? pose.slice(0, 3).flat() : POSE_COLUMNS.map(() => "")),
  ]);
  return tableAsCsv([
    ["file", "class", ...AXES, "score", ...BOX_COLUMNS, "scale", "example", ...POSE_COLUMNS],
    ...rows,
  ]);
}

export function detectionsAsJson(file: string, { detections, reason, threshold }: SearchResult): string {
  return `${JSON.stringify({ file, detections, reason, threshold }, null, 2)}\n`;
}

/** A point for each vote, in the scene file's coordinates. `class` is an index into the model's classes. */
export function votesAsCloud({ votes, origin }: SearchResult): Cloud {
  return {
    name: "votes",
    count: votes.count,
    positions: votes.positions,
    origin,
    viewpoint: DEFAULT_VIEWPOINT,
    fields: [
      { name: "class", width: 1, values: votes.classes },
      { name: "weight", width: 1, values: votes.weights },
      { name: "strength", width: 1, values: votes.strengths },
    ],
    dropped: 0,
  };
}

/**
 * The scene's points that lie on some peaks' objects, with all their fields. `detection` is added, the place of a
 * point's peak in the list, and `detection_class`, an index into the model's classes.
 */
export function supportAsCloud(
  scene: Cloud,
  { count, keypointOfPoint }: Pick<SceneKeypoints, "count" | "keypointOfPoint">,
  peaks: readonly Pick<Peak, "classIndex" | "support">[],
): Cloud {
  const owners = new Int32Array(count).fill(-1);
  for (const [index, { support }] of peaks.entries()) for (const keypoint of support) owners[keypoint] = index;
  const kept = indicesWhere(scene.count, (point) => owners[keypointOfPoint[point]] >= 0);
  const ownerOfPoint = gatherRows(owners, 1, gatherRows(keypointOfPoint, 1, kept));
  const added = [
    { name: "detection", width: 1, values: ownerOfPoint },
    { name: "detection_class", width: 1, values: ownerOfPoint.map((owner) => peaks[owner].classIndex) },
  ];
  const cloud = keepPoints(scene, kept);
  const ownFields = cloud.fields.filter((field) => !added.some(({ name }) => name === field.name.toLowerCase()));
  return { ...cloud, fields: [...ownFields, ...added] };
}

/** The keypoints of a detection's training cloud, where its pose puts them in the scene. Null when it has no pose. */
export function posedTrainingCloud(model: Model, { pose, example }: Pick<Detection, "pose" | "example">): Cloud | null {
  const shape = "shapes" in model ? model.shapes?.find((other) => other.example === example?.index) : undefined;
  if (!pose || !shape) return null;
  return transformCloud(createCloud(shape.name, shape.points), compose(pose, translation(shape.center)));
}
