import { create } from "zustand";

export type TaskName = "prepare" | "detect" | "discover" | "align" | "complete";

/** The open tab. It decides what the viewer shows and what becomes of dropped files. */
export const useTask = create<TaskName>(() => "detect");

export function chooseTask(task: TaskName): void {
  useTask.setState(task, true);
}
