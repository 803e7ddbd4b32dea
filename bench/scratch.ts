import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { type Cloud, writeCloud } from "../src/index.ts";

const folder = mkdtempSync(join(tmpdir(), "pointsight-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
let savedFiles = 0;

/** A path in a folder that lasts as long as the benchmark. */
export function scratchPath(name: string): string {
  return join(folder, name);
}

/** Writes a new file, and gives its path. */
export async function saveCloud(cloud: Cloud): Promise<string> {
  const path = scratchPath(`${++savedFiles}-${basename(cloud.name, ".pcd")}.pcd`);
  await writeFile(path, writeCloud(path, cloud).stream());
  return path;
}

/** Writes a new file, and gives its path. */
export function saveJson(value: unknown): string {
  const path = scratchPath(`${++savedFiles}.json`);
  writeFileSync(path, JSON.stringify(value));
  return path;
}
