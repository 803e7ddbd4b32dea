import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { flagOf } from "../src/cli/report.ts";
import type { Vec3 } from "../src/index.ts";
import type { WorkerPool } from "../workers/pool.ts";

export const COMMAND = fileURLToPath(new URL("../dist/lib/cli.js", import.meta.url));
const PEER = fileURLToPath(new URL("peers/build/pcl-peer", import.meta.url));
const OPEN3D_SEGMENT_DRIVER = fileURLToPath(new URL("peers/open3d_segment_peer.py", import.meta.url));
const OPEN3D_DRIVER = fileURLToPath(new URL("peers/open3d_peer.py", import.meta.url));
const SKLEARN_DRIVER = fileURLToPath(new URL("peers/sklearn_peer.py", import.meta.url));

export const hasPeer = existsSync(PEER);

export interface Run {
  /** The job's own time, as the program reports it, and the whole process's. */
  readonly ms: number;
  readonly wallMs: number;
  readonly peakMegabytes?: number;
  readonly center?: Vec3 | null;
  readonly normalsMs?: number;
  readonly fpfhMs?: number;
}

/** The JSON lines of one process, and what it cost. */
export interface Output<Line> {
  readonly lines: Line[];
  readonly wallMs: number;
  readonly peakMegabytes?: number;
}

export type Flags = Record<string, number | string | true>;

function run<Line>(program: string, parameters: string[]): Output<Line> {
  const start = performance.now();
  const { stdout, stderr, status, error } = spawnSync(program, parameters, { encoding: "utf8", maxBuffer: Infinity });
  const wallMs = performance.now() - start;
  if (status !== 0) throw new Error(`${parameters.join(" ")} failed:\n${error ?? stderr}`);
  const lines = stdout.trim().split("\n");
  return { wallMs, lines: lines.map((line) => JSON.parse(line)) };
}

function asOneRun({ lines, ...cost }: Output<object>): Run {
  return Object.assign(cost, ...lines);
}

const REPORT_MEMORY = `import { isMainThread } from "node:worker_threads";
if (isMainThread) process.on("exit", () => console.log(process.resourceUsage().maxRSS / 1024));`;

/** Runs the built command in a new process. */
export function runCommandForLines<Line>(parameters: string[], options: Flags = {}): Output<Line> {
  const flags = Object.entries(options).flatMap(([key, value]) =>
    value === true ? [flagOf(key)] : [flagOf(key), `${value}`],
  );
  const preload = `data:text/javascript,${encodeURIComponent(REPORT_MEMORY)}`;
  const command = [process.execPath, "--import", preload, COMMAND, ...parameters, ...flags, "--json"];
  // Linux starts a process's peak memory at its parent's size, so a small shell stands between.
  const { lines, wallMs } = run<unknown>("sh", ["-c", '"$@"; exit', "sh", ...command]);
  return { lines: lines.slice(0, -1) as Line[], wallMs, peakMegabytes: lines.at(-1) as number };
}

export function runCommand(parameters: string[], options?: Flags): Run {
  return asOneRun(runCommandForLines(parameters, options));
}

export function runPeer(...parameters: (string | number)[]): Run {
  return asOneRun(run(PEER, parameters.map(String)));
}

/** A line for each pair of the file, or undefined without Open3D. */
export function runOpen3d<Line>(method: "ransac" | "icp-plane", pairsFile: string): Line[] | undefined {
  const python = process.env.POINTSIGHT_OPEN3D;
  return python ? run<Line>(python, [OPEN3D_DRIVER, method, pairsFile]).lines : undefined;
}

/** A line for each scan of the file, or undefined without Open3D. */
export function runOpen3dSegmentation<Line>(scansFile: string): Line[] | undefined {
  const python = process.env.POINTSIGHT_OPEN3D;
  return python ? run<Line>(python, [OPEN3D_SEGMENT_DRIVER, scansFile]).lines : undefined;
}

/** Undefined without scikit-learn. */
export function runScikitLearn<Line>(taskFile: string): Line | undefined {
  const python = process.env.POINTSIGHT_SKLEARN;
  return python ? run<Line>(python, [SKLEARN_DRIVER, taskFile]).lines[0] : undefined;
}

/** Workers need the built library. */
export async function startBuiltWorkers(threads?: number): Promise<WorkerPool> {
  const built: typeof import("../workers/client.node.ts") = await import(
    new URL("../dist/lib/node.js", import.meta.url).href
  );
  return built.startWorkers(threads);
}

export async function withPool(threads: number, work: (pool: WorkerPool) => Promise<void>): Promise<void> {
  const pool = await startBuiltWorkers(threads);
  await work(pool).finally(() => pool.close());
}
