import { create } from "zustand";
import type { PclTables } from "../core/detection/pcl/import.ts";
import type { PclModel } from "../core/detection/types.ts";
import { chooseTask, useTask } from "./task.ts";

/** A model file of PCL's that waits for the user to say what it lacks. */
export interface PclImport {
  readonly name: string;
  readonly tables: PclTables;
  /** Null cancels. */
  readonly answer: (model: PclModel | null) => void;
}

export const usePclImport = create<{ readonly pending: PclImport | null }>(() => ({ pending: null }));

/** Asks in the Detect tab. Cancelling returns to the tab that was open. */
export function askForLengths(name: string, tables: PclTables): Promise<PclModel | null> {
  const task = useTask.getState();
  chooseTask("detect");
  return new Promise((resolve) => {
    const answer = (model: PclModel | null): void => {
      usePclImport.setState({ pending: null });
      if (!model) chooseTask(task);
      resolve(model);
    };
    usePclImport.setState({ pending: { name, tables, answer } });
  });
}
