import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { findField } from "../src/core/cloud/cloud.ts";
import { readCloud, writeCloud } from "../src/core/formats/formats.ts";
import { generateShape } from "../src/core/synthetic/shapes.ts";

const folder = mkdtempSync(join(tmpdir(), "pointsight-"));
const installed = join(folder, "node_modules/pointsight");
const command = join(folder, "node_modules/.bin/pointsight");
const cloud = generateShape("dog", { seed: 1, points: 500 });
const run = (file, words, cwd = folder) => execFileSync(file, words, { cwd, encoding: "utf8", timeout: 100_000 });

beforeAll(async () => {
  const packed = run("npm", ["pack", "--ignore-scripts", "--json", "--pack-destination", folder], ".");
  writeFileSync(join(folder, "package.json"), "{}");
  run("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", `./${JSON.parse(packed)[0].filename}`]);
  writeFileSync(join(folder, "dog.pcd"), new Uint8Array(await writeCloud("dog.pcd", cloud).arrayBuffer()));
});
afterAll(() => rmSync(folder, { recursive: true }));

describe("installed from its tarball", () => {
  it("the command runs a job on its workers", () => {
    const line = run(command, ["features", "dog.pcd", "-o", "features.pcd", "--voxel", "0", "--json"]);
    expect(JSON.parse(line).points).toBe(cloud.count);
  });

  it("the command serves the app, cross-origin isolated", async () => {
    const server = spawn(command, ["serve", "--port", "0"], { cwd: folder });
    onTestFinished(() => void server.kill());
    const [url] = /http:\S+/.exec(await once(server.stdout, "data"));
    const page = await fetch(url);
    expect(page.headers.get("Cross-Origin-Opener-Policy")).toBe("same-origin");
    expect(page.headers.get("Cross-Origin-Embedder-Policy")).toBe("require-corp");
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await page.text());
    expect((await fetch(new URL(script, url))).headers.get("Content-Type")).toContain("javascript");
  });

  it("the library's documented samples run", async () => {
    const [inline, pooled, alignment] = [...readFileSync("docs/library.md", "utf8").matchAll(/```js\n(.*?)```/gs)].map(
      ([, code]) => code,
    );
    const evaluate = (code) => run(process.execPath, ["--input-type=module", "--eval", code]);
    expect(evaluate(inline)).toContain("giraffe");
    expect(evaluate(alignment)).toMatch(/^aligned /);
    evaluate(pooled.replaceAll("scan.pcd", "dog.pcd").replaceAll("features.pcd", "described.pcd"));
    const described = await readCloud("described.pcd", new Blob([readFileSync(join(folder, "described.pcd"))]));
    expect(findField(described, "fpfh").values).toHaveLength(33 * cloud.count);
  });

  it("each entry point has its types", () => {
    const { exports } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
    expect([".", "./node"].filter((entry) => !existsSync(join(installed, exports[entry].types)))).toEqual([]);
  });
});
