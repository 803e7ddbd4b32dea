/** One thing that the user did. All the changes that it makes are one step of the history. */
export interface Action {
  /** What Undo calls it. Without one, it is named after what its first change did. */
  name?: string;
  /** The user is after a search's result. Other searches only serve the colouring and the inspector. */
  choosesScene?: boolean;
  /** The work that was waiting for a job when this was done. */
  readonly during?: RunningWork;
}

export interface RunningWork {
  readonly action: Action;
  readonly cancel: () => void;
  /** The jobs that it is waiting for. */
  jobs: number;
  /** Called once it has ended, before the next work begins. */
  onEnd?: () => void;
}

let running: RunningWork | undefined;
/** What the script that is now running does outside any work. */
let direct: Action | undefined;

export function runningWork(): RunningWork | undefined {
  return running;
}

/** Who is changing the workspace. While a work waits for a job it cannot be that work, so it is the user. */
export function currentAction(): Action {
  if (running?.jobs === 0) return running.action;
  if (!direct) {
    direct = { during: running };
    queueMicrotask(() => {
      direct = undefined;
    });
  }
  return direct;
}

/** Work that is asked for together with a change, such as the search with a newly chosen model, shares its step. */
export function actionForWork(): Action {
  return direct?.name === undefined ? {} : direct;
}

export async function whileRunning(work: RunningWork, perform: () => Promise<unknown>): Promise<void> {
  running = work;
  try {
    await perform();
  } finally {
    running = undefined;
    work.onEnd?.();
  }
}
