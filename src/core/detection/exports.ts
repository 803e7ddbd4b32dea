import { type Cloud, DEFAULT_VIEWPOINT } from "../cloud/cloud.ts";
import { csvCell } from "../formats/text/csv-cell.ts";
import type { Detection, SearchResult } from "./types.ts";

export function detectionsAsCsv(file: string, detections: readonly Detection[]): string {
  const rows = detections.map((detection) => [
    csvCell(file),
    csvCell(detection.class),
    ...detection.center,
    detection.score,
  ]);
  return [["file", "class", "x", "y", "z", "score"], ...rows].map((row) => `${row.join(",")}\r\n`).join("");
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
