import { enqueue, useActivity } from "./activity.ts";
import { applySession } from "./history/session.ts";
import { dismissMessages } from "./messages.ts";
import { useWorkspace } from "./workspace.ts";

/** Options and cameras go too, since they suited the old data. */
export function clearWorkspace(): void {
  applySession({ workspace: useWorkspace.getInitialState(), options: {}, cameras: {} });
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
