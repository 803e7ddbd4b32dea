import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { test } from "@playwright/test";
import { type Cloud, centroidOf, createCloud } from "../src/core/cloud/cloud.ts";
import { writeCloud } from "../src/core/formats/formats.ts";
import { generateShape } from "../src/core/synthetic/shapes.ts";

export const CLASSES = ["elephant", "giraffe", "horse"] as const;
const POINTS = 3000;

/** Writes into the running test's own folder, and gives the path. */
export async function saveFile(name: string, content: string | Uint8Array) {
  const path = test.info().outputPath(name);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
  return path;
}

export async function saveCloud(name: string, cloud: Cloud) {
  return saveFile(name, new Uint8Array(await writeCloud(name, cloud).arrayBuffer()));
}

/** Two poses of each class. */
export function saveExamples(nameOf = (name: string, pose: number) => `${name}_${pose}.pcd`, points = POINTS) {
  return Promise.all(
    CLASSES.flatMap((name) =>
      [1, 2].map((pose) => saveCloud(nameOf(name, pose), generateShape(name, { seed: pose, points }))),
    ),
  );
}

/** A giraffe in a pose that no example has, at surveyor's coordinates. */
export async function saveScene(name = "savanna.pcd") {
  const offset = [701362, 4485513, 250];
  const { positions } = generateShape("giraffe", { seed: 9, points: POINTS });
  const coordinates = Float64Array.from(positions, (value, at) => value + offset[at % 3]);
  const fields = [{ name: "serial", width: 1, values: Uint32Array.from({ length: POINTS }, (_, index) => index) }];
  const path = await saveCloud(name, createCloud(name, coordinates, { fields }));
  return { path, coordinates, center: centroidOf(coordinates) };
}
