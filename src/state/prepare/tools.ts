import { create } from "zustand";
import { chooseTask } from "../task.ts";

/** What each tool does, in the order in which the tab offers them. */
export const TOOL_TITLES = {
  thin: "Thin",
  outliers: "Remove outliers",
  crop: "Crop",
  background: "Remove background",
  objects: "Split into objects",
  merge: "Merge clouds",
  transform: "Transform",
  units: "Change units",
  normals: "Compute normals",
  measure: "Measure distances",
  inspect: "Inspect a point",
  export: "Export clouds",
} as const;

export type ToolName = keyof typeof TOOL_TITLES;

/** The Prepare tab's open tool. */
export const useTool = create<ToolName>(() => "thin");

export function openTool(tool: ToolName): void {
  chooseTask("prepare");
  useTool.setState(tool, true);
}
