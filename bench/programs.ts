import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { flagOf } from "../src/cli/report.ts";
import type { Vec3 } from "../src/index.ts";

export const COMMAND = fileURLToPath(new URL("../dist/lib/cli.js", import.meta.url));
const PEER = fileURLToPath(new URL("peers/build/pcl-peer", import.meta.url));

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

function run(program: string, parameters: string[]): Run {
  const start = performance.now();
  const { stdout, stderr, status } = spawnSync(program, parameters, { encoding: "utf8" });
  const wallMs = performance.now() - start;
  if (status !== 0) throw new Error(`${parameters.join(" ")} failed:\n${stderr}`);
  const lines = stdout.trim().split("\n");
  return Object.assign({ wallMs }, ...lines.map((line) => JSON.parse(line)));
}

const REPORT_MEMORY = `import { isMainThread } from "node:worker_threads";
if (isMainThread) process.on("exit", () => console.log(JSON.stringify({ peakMegabytes: process.resourceUsage().maxRSS / 1024 })));`;

/** Runs the built command in a new process. */
export function runCommand(parameters: string[], options: Record<string, number> = {}): Run {
  const flags = Object.entries(options).flatMap(([key, value]) => [flagOf(key), `${value}`]);
  const preload = `data:text/javascript,${encodeURIComponent(REPORT_MEMORY)}`;
  return run(process.execPath, ["--import", preload, COMMAND, ...parameters, ...flags, "--json"]);
}

export function runPeer(...parameters: (string | number)[]): Run {
  return run(PEER, parameters.map(String));
}
