import { chooseTask } from "../../state/task.ts";
import { TASKS } from "../shell/tasks.ts";
import type { Command } from "./command.ts";

/** The digit keys count the tabs from the left. */
export function tabCommands(): Command[] {
  return Object.values(TASKS).map(({ name, title }, index) => ({
    group: title,
    label: `Go to ${title}`,
    shortcuts: [{ key: String(index + 1) }],
    run: () => chooseTask(name),
  }));
}
