// Runs the built command in a folder that belongs to the importing test file.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { afterAll } from "vitest";
import { readCloud, writeCloud } from "../src/core/formats/formats.ts";

export const COMMAND = resolve("dist/lib/cli.js");
const folder = fs.mkdtempSync(join(tmpdir(), "pointsight-"));
export const at = (name) => join(folder, name);
export const load = async (name) => readCloud(name, await fs.openAsBlob(at(name)));
const words = (line) => (typeof line === "string" ? line.split(" ") : line);

export function put(name, content) {
  fs.mkdirSync(dirname(at(name)), { recursive: true });
  fs.writeFileSync(at(name), content);
}

export async function putCloud(name, cloud) {
  put(name, new Uint8Array(await writeCloud(name, cloud).arrayBuffer()));
}

export function run(line) {
  return spawnSync(process.execPath, [COMMAND, ...words(line)], { cwd: folder, encoding: "utf8", timeout: 50_000 });
}

export function runJson(line) {
  const { status, stdout } = run([...words(line), "--json"]);
  return { status, lines: JSON.parse(`[${stdout.trim().replaceAll("\n", ",")}]`) };
}

afterAll(() => fs.rmSync(folder, { recursive: true }));
