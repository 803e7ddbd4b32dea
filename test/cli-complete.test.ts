import { beforeAll, expect, test } from "vitest";
import { boundsOf, createCloud, fileCoordinates } from "../src/core/cloud/cloud.ts";
import { generateCompletionExample } from "../src/core/completion/example.ts";
import { generateShape } from "../src/core/synthetic/shapes.ts";
import { load, put, putCloud, run, runJson } from "./command.ts";

const { scan, whole } = generateCompletionExample(0);
const COMPLETE = "complete scan.pcd --chains 2 --rounds 2 --threads 1";

beforeAll(async () => {
  await putCloud("scan.pcd", createCloud("scan", scan.positions));
  put("few.xyz", "0 0 0\n1 1 1\n");
  for (const kind of ["giraffe", "elephant"]) {
    for (const seed of [1, 2]) await putCloud(`zoo/${kind}/${seed}.ply`, generateShape(kind, { seed, points: 500 }));
  }
});

test("complete names the class, plans a view and writes a mesh where the object stands", async () => {
  const { status, lines } = runJson(`${COMPLETE} --viewpoint ${scan.viewpoint.position} --next-view -o out.obj`);
  expect([status, lines[0].classes[0].name]).toEqual([0, "chair"]);
  expect(lines).toMatchObject([{ file: "scan.pcd", nextView: { length: 3 }, viewpoints: [{ source: "given" }] }]);
  const [found, wanted] = [await load("out.obj"), whole].map((cloud) =>
    Object.values(boundsOf(fileCoordinates(cloud))).flat(),
  );
  for (const [side, value] of found.entries()) expect(Math.abs(value - wanted[side])).toBeLessThan(0.2);
});

test("a wrong viewpoint or output is wrong usage", () => {
  for (const flags of ["--viewpoint 1,2", "-o out.stl", "-o scan.pcd"])
    expect(run(`${COMPLETE} ${flags}`).status).toBe(2);
});

test("fit shapenets fine-tunes on other classes, and classify uses them and goes on past a bad file", () => {
  const fitted = runJson(
    "fit shapenets zoo --weights shapenets --part classifier --epochs 2 --batches 10 --rate 0.008 -o zoo.safetensors --threads 1",
  );
  expect(fitted).toMatchObject({ status: 0, lines: [{ epoch: 1, stage: "classifier" }, { epoch: 2 }] });
  const { status, lines } = runJson(
    "classify few.xyz zoo/giraffe/1.ply zoo/elephant/1.ply --weights zoo.safetensors --threads 1",
  );
  expect([status, lines[0].error]).toEqual([1, expect.stringMatching(/only 2 points/)]);
  expect(lines.slice(1).map(({ classes }) => classes[0].name)).toEqual(["giraffe", "elephant"]);
});
