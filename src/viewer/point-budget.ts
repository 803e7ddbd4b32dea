const LEAST_POINTS = 30_000;
/** The graphics card is asked once a frame whether it has finished, so these are about two and three frames. */
const QUICK_MS = 36;
const SLOW_MS = 52;

/** Shared by all views, which have one graphics card. It reaches millions within a few frames where that is quick. */
let budget = 2 * LEAST_POINTS;

/** How many points to draw at a time, learned from how long the graphics card takes over them. */
export class PointBudget {
  private readonly gl: WebGL2RenderingContext;
  private running: { readonly fence: WebGLSync; readonly start: number; readonly points: number } | null = null;

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
  }

  get points(): number {
    return budget;
  }

  /** Call it after drawing points. */
  startClock(points: number): void {
    const { gl } = this;
    const fence = this.running ? null : gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (fence) this.running = { fence, start: performance.now(), points };
    gl.flush();
  }

  /** Whether the timed points are still being drawn. Call it every frame until they are not. */
  isBusy(): boolean {
    const { gl, running } = this;
    if (!running) return false;
    if (gl.getSyncParameter(running.fence, gl.SYNC_STATUS) === gl.UNSIGNALED) return true;
    const ms = performance.now() - running.start;
    if (ms < QUICK_MS) budget = Math.max(budget, Math.min(2 * running.points, running.points + 1e6));
    // One stall may have had another cause.
    else if (ms > SLOW_MS) budget = Math.max(LEAST_POINTS, budget * Math.max(0.5, QUICK_MS / ms));
    gl.deleteSync(running.fence);
    this.running = null;
    return false;
  }
}
