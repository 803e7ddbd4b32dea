import { enqueue, useActivity } from "./activity.ts";
import { dismissMessages } from "./messages.ts";
import { useOptions } from "./options.ts";
import { useWorkspace } from "./workspace.ts";

/** Stops the running work and returns to the empty screen. Options go too, since their lengths suited the old data. */
export function startAgain(): void {
  useActivity.getState().activity?.cancel();
  enqueue(async () => {
    useWorkspace.setState(useWorkspace.getInitialState(), true);
    useOptions.setState({}, true);
    dismissMessages();
  });
}
