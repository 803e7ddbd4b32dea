import { entriesOf, kindsFor, type WeightsEntry } from "../../state/learning/learning.ts";
import { useTrainingPanel } from "../../state/learning/panel.ts";
import { useTask } from "../../state/task.ts";
import { useWorkspace } from "../../state/workspace.ts";

/** The weights whose training the panel shows, if they are for the open task. */
export function useShownWeights(): WeightsEntry | undefined {
  const shownId = useTrainingPanel((panel) => panel.shownId);
  const kinds = kindsFor(useTask());
  return useWorkspace(({ learning }) => entriesOf(learning, ...kinds).find(({ id }) => id === shownId));
}
