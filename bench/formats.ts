// Reading files, beside three.js's loaders and native PCL. Each run is a new process, as a user's is.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import type { Encoding } from "../src/core/formats/formats.ts";
import { createRandom } from "../src/core/random.ts";
import { type Cloud, createCloud, writeCloud } from "../src/index.ts";
import { hasPeer, runPeer } from "./programs.ts";
import { median, printTable } from "./report.ts";
import { scratchPath } from "./scratch.ts";

const READER = fileURLToPath(new URL("read-once.mjs", import.meta.url));
const RUNS = 3;
const MILLION = 1_000_000;

const FILES: readonly [extension: string, encoding: Encoding, points: number][] = [
  ["pcd", "ascii", MILLION],
  ["pcd", "binary_compressed", MILLION],
  ["pcd", "binary", MILLION],
  ["pcd", "binary", 10 * MILLION],
  ["ply", "ascii", MILLION],
  ["ply", "binary", MILLION],
  ["csv", "ascii", MILLION],
];

interface Reading {
  readonly ms: number;
  /** What the process's peak memory grew by. */
  readonly megabytes: number;
}

/** Rolling ground with a scanner's noise, in scan lines, with colour. */
function generateGround(points: number): Cloud {
  const random = createRandom(1);
  const side = Math.ceil(Math.sqrt(points));
  const coordinates = new Float32Array(3 * points);
  const colours = new Uint32Array(points);
  for (let point = 0; point < points; point++) {
    const x = (40 * (point % side)) / side - 20;
    const y = (40 * Math.floor(point / side)) / side - 20;
    const z = Math.sin(x) * Math.cos(y) + 0.01 * random();
    coordinates.set([x, y, z], 3 * point);
    colours[point] = 0xff000000 + 0x010101 * Math.floor(120 + 100 * z + 8 * random());
  }
  return createCloud("ground", coordinates, { fields: [{ name: "rgb", width: 1, values: colours }] });
}

function readOnce(library: "pointsight" | "three", path: string): Reading {
  // Linux starts a process's peak memory at its parent's size, so a small shell stands between.
  const command = ["-c", '"$@"; exit', "sh", process.execPath, READER, library, path];
  const { stdout, stderr, status } = spawnSync("sh", command, { encoding: "utf8" });
  if (status !== 0) throw new Error(`${library} failed on ${path}:\n${stderr}`);
  return JSON.parse(stdout);
}

export async function measureFormats(): Promise<void> {
  const rows: string[][] = [];
  for (const [extension, encoding, points] of FILES) {
    const path = scratchPath(`ground.${extension}`);
    await writeFile(path, writeCloud(path, generateGround(points), { encoding }).stream());
    const runs = Array.from({ length: RUNS }, () => ({
      own: readOnce("pointsight", path),
      three: extension === "csv" || points > MILLION ? NaN : readOnce("three", path).ms,
      pcl: extension === "pcd" && hasPeer ? runPeer("read", path).ms : NaN,
    }));
    const ms = median(runs.map(({ own }) => own.ms));
    const beside = (peerMs: number): string =>
      Number.isNaN(peerMs) ? "" : `${peerMs.toFixed(0)} ms (${(peerMs / ms).toFixed(1)}×)`;
    rows.push([
      `${extension.toUpperCase()}, ${encoding}`,
      `${points / MILLION} million`,
      `${(statSync(path).size / MILLION).toFixed(0)} MB`,
      `${ms.toFixed(0)} ms`,
      `${median(runs.map(({ own }) => own.megabytes)).toFixed(0)} MB`,
      beside(median(runs.map(({ three }) => three))),
      beside(median(runs.map(({ pcl }) => pcl))),
    ]);
    await rm(path);
  }
  printTable(
    `Reading points with colour from disk, median of ${RUNS}`,
    ["File", "Points", "Size", "Pointsight", "Its memory", "three.js", "PCL"],
    rows,
  );
}
