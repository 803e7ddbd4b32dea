import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { transformCloud } from "../src/core/cloud/pose.ts";
import { poseDifference, rotation } from "../src/core/cloud/rigid.ts";
import { generateShape } from "../src/core/synthetic/shapes.ts";
import { at, COMMAND, put, putCloud, run, runJson } from "./command.ts";

const turn = rotation([0.2, -0.1, 0.2]);

beforeAll(async () => {
  for (const name of ["dog", "chair"])
    await putCloud(`shapes/${name}.pcd`, generateShape(name, { seed: 0, points: 300 }));
  const cat = generateShape("cat", { seed: 0, points: 500 });
  await putCloud("cat.pcd", cat);
  await putCloud("turned.pcd", transformCloud(cat, turn));
});

test("a stopped fit resumes after its last line, and register takes its weights", async () => {
  const line = [
    "fit",
    "pointnetlk",
    at("shapes"),
    "-o",
    at("mine.safetensors"),
    "--width",
    "8",
    "--epochs",
    "500",
    "--json",
  ];
  const child = spawn(process.execPath, [COMMAND, ...line]);
  const [printed] = await once(child.stdout, "data");
  child.kill("SIGINT");
  await once(child, "exit");
  expect(JSON.parse(printed)).toEqual({
    epoch: 1,
    loss: expect.any(Number),
    validationLoss: null,
    ms: expect.any(Number),
  });

  expect(run("fit pointnetlk shapes -o mine.safetensors").stderr).toMatch(/holds a stopped run/);
  const resumed = runJson("fit pointnetlk shapes -o mine.safetensors --resume --epochs 3");
  expect(resumed.status).toBe(0);
  expect(resumed.lines[0].epoch).toBeGreaterThan(1);
  expect(resumed.lines.at(-1).epoch).toBe(3);

  const [result] = runJson("register cat.pcd turned.pcd --method pointnetlk --weights mine.safetensors").lines;
  expect(poseDifference(result.targetFromSource, turn, [0, 0, 0]).degrees).toBeLessThan(0.1);
  expect(result.network.weights).toBe("mine.safetensors");
});

test("the shipped weights run from the built command", () => {
  const [result] = runJson("register cat.pcd turned.pcd --method dcp-v2").lines;
  expect(result.verdict).toBe("aligned");
  expect(poseDifference(result.targetFromSource, turn, [0, 0, 0]).degrees).toBeLessThan(0.01);
});

test("damaged or mismatched weights stop a command before it writes", () => {
  put("cut.safetensors", readFileSync("public/weights/dcp-v1.safetensors").subarray(0, 50_000));
  const cut = runJson("register cat.pcd turned.pcd --method dcp-v1 --weights cut.safetensors");
  expect(cut).toEqual({ status: 1, lines: [{ file: "cut.safetensors", error: expect.stringMatching(/cut short/) }] });

  const mismatched = run("fit pointnetlk shapes --weights dcp-v1 -o tuned.safetensors");
  expect(mismatched).toMatchObject({ status: 1, stderr: expect.stringMatching(/needs PointNetLK's/) });
  expect(existsSync(at("tuned.safetensors"))).toBe(false);
  expect(run("fit dcp shapes -o cat.pcd").status).toBe(2);
});
