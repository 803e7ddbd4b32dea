import { enqueue, useActivity } from "./activity.ts";
import { applySnapshot } from "./history/snapshot.ts";
import { dismissMessages } from "./messages.ts";
import { useWorkspace } from "./workspace.ts";

/** Options and cameras go too, since they suited the old data. */
export function clearWorkspace(): void {
  applySnapshot({ workspace: useWorkspace.getInitialState(), options: {}, cameras: {} });
}

/** Stops the running work and returns to the empty screen. */
export function startAgain(): void {
  useActivity.getState().activity?.cancel();
  enqueue(async (work) => {
    work.announce("Start again");
    clearWorkspace();
    dismissMessages();
  });
}
