import { openAsBlob, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { centroidOf, fileCoordinates, type Vec3 } from "../src/core/cloud/cloud.ts";
import { type Cloud, readCloud, type TrainingExample, transformCloud } from "../src/index.ts";

export const TUTORIAL_CLASSES = ["cat", "horse", "lioness", "michael", "wolf"];

/** The settings of PCL's Implicit Shape Model tutorial, and those for normals and FPFH on the office scan. */
export const TUTORIAL_SETTINGS = { voxel: 2, normalRadius: 25, featureRadius: 30, words: 184 };
export const OFFICE_SETTINGS = { voxel: 0.02, normalRadius: 0.05, featureRadius: 0.1 };

export function dataPath(...parts: string[]): string {
  const folder = process.env.POINTSIGHT_DATA;
  if (!folder) throw new Error("Set POINTSIGHT_DATA to the data folder that docs/benchmarks.md describes.");
  return resolve(folder, ...parts);
}

export function tutorialFiles(split: "train" | "test"): string[] {
  return TUTORIAL_CLASSES.map((name) => dataPath("ism", `ism_${split}_${name}.pcd`));
}

export async function loadCloud(path: string): Promise<Cloud> {
  return readCloud(basename(path), await openAsBlob(path));
}

export function loadTutorial(split: "train" | "test"): Promise<TrainingExample[]> {
  return Promise.all(
    tutorialFiles(split).map(async (path, index) => ({
      className: TUTORIAL_CLASSES[index],
      cloud: await loadCloud(path),
    })),
  );
}

/** Every pose of a TOSCA class, in the order of the file names. */
export function loadTosca(className: string): Promise<TrainingExample[]> {
  const folder = dataPath("labelled", "tosca", className);
  return Promise.all(
    readdirSync(folder)
      .sort()
      .map(async (file) => ({ className, cloud: await loadCloud(join(folder, file)) })),
  );
}

export function centerOf(cloud: Cloud): Vec3 {
  return centroidOf(fileCoordinates(cloud));
}

export function scaleAndShift(cloud: Cloud, scale: number, shiftX = 0): Cloud {
  return transformCloud(cloud, [
    [scale, 0, 0, shiftX],
    [0, scale, 0, 0],
    [0, 0, scale, 0],
    [0, 0, 0, 1],
  ]);
}

/** The three men and women of TOSCA share a body, so only one of them is a class here. */
export const TOSCA_CLASSES = ["cat", "centaur", "dog", "gorilla", "horse", "michael", "wolf"];
