import { enqueue, useActivity } from "./activity.ts";
import { dismissMessages } from "./messages.ts";
import { useOptions } from "./options.ts";
import { useWorkspace } from "./workspace.ts";

/** Options go too, since their lengths suited the old data. */
export function clearWorkspace(): void {
  useWorkspace.setState(useWorkspace.getInitialState(), true);
  useOptions.setState({}, true);
}

/** Stops the running work and returns to the empty screen. */
export function startAgain(): void {
  useActivity.getState().activity?.cancel();
  enqueue(async () => {
    clearWorkspace();
    dismissMessages();
  });
}
