import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { findField } from "../src/core/cloud/cloud.ts";
import { generateCorpus } from "../src/core/synthetic/corpus.ts";
import { generateShape } from "../src/core/synthetic/shapes.ts";
import { at, load, put, putCloud, run, runJson } from "./command.ts";

beforeAll(async () => {
  for (const scan of generateCorpus({ seed: 5, classes: 2, scenes: 4, objects: 12, points: 30_000 }))
    await putCloud(`scans/${scan.name}.pcd`, scan);
  for (const kind of ["chair", "table"]) {
    for (const seed of [1, 2, 3])
      await putCloud(`objects/${kind}/${seed}.ply`, generateShape(kind, { seed, points: 800 }));
  }
});

test("discover prints one line with every segment, the same for any number of threads, and writes what is asked", async () => {
  const { status, lines } = runJson(
    "discover scans --topics 2 --threads 3 -o out.pcd --csv out.csv --save-classes saved.psclasses",
  );
  expect([status, lines.length, lines[0].topics, lines[0].segments.length]).toEqual([0, 1, 2, 12]);
  const { segments } = lines[0];
  expect(segments[0]).toMatchObject({
    file: "scans/scan-1.pcd",
    topic: expect.any(Number),
    center: { length: 3 },
    points: expect.any(Number),
  });
  expect(runJson("discover scans --topics 2 --threads 1").lines[0].segments).toEqual(segments);

  const labelled = await load("out-1.pcd");
  expect(findField(labelled, "segment").values.filter((segment) => segment === 0)).toHaveLength(segments[0].points);
  expect(readFileSync(at("out.csv"), "utf8").trim().split("\n")).toHaveLength(13);

  const applied = runJson("discover scans/scan-1.pcd --classes saved.psclasses").lines[0].segments;
  expect(applied.map(({ topic }) => topic)).toEqual(segments.slice(0, 3).map(({ topic }) => topic));
  expect(run("discover scans --classes saved.psclasses --topics 3").status).toBe(2);
});

test("with --segmented each file is an object, and a bad one does not stop the rest", () => {
  put("broken.pcd", "VERSION 0.7");
  const { status, lines } = runJson("discover broken.pcd objects --segmented --up z");
  expect([status, lines[0].file, lines[1].topics]).toEqual([1, "broken.pcd", 2]);
  expect(lines[1].segments.map(({ topic }) => topic)).toEqual([0, 0, 0, 1, 1, 1]);
  expect(run("discover objects --segmented --method hierarchical").stdout).toContain("6 objects in 2 classes");
});

test("too few objects are unusable input, and an output never replaces a cloud", () => {
  const { status, lines } = runJson("discover objects --segmented --topics 7");
  expect([status, lines[0].error]).toEqual([1, expect.stringContaining("only 6 objects")]);
  expect(run("discover --csv scans/scan-1.pcd scans/scan-2.pcd").status).toBe(2);
});
