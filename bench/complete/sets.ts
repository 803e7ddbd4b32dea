import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { safetensors } from "@jax-js/loaders";
import { createCloud, type TrainingExample } from "../../src/index.ts";
import { dataPath } from "../data.ts";
import { loadModelNet, MODELNET10 } from "../modelnet.ts";

/** ModelNet40's classes that the shipped weights learn to call none of theirs. */
export const BACKGROUND_CLASSES = [
  "airplane",
  "bottle",
  "bowl",
  "car",
  "cone",
  "curtain",
  "flower_pot",
  "guitar",
  "lamp",
  "laptop",
  "person",
  "plant",
  "stairs",
  "tent",
  "vase",
];

/** Those that they never see. */
export const UNSEEN_CLASSES = ["cup", "door", "keyboard", "piano", "radio", "range_hood", "sink", "xbox"];
export const UNSEEN_FURNITURE = ["bench", "bookshelf", "glass_box", "mantel", "stool", "tv_stand", "wardrobe"];

const SIDE = 32;

export function loadExamples(file: string, classNames: readonly string[], perClass = Infinity): TrainingExample[] {
  return classNames.flatMap((className) =>
    loadModelNet(file, [className], perClass).map((cloud) => ({ className, cloud })),
  );
}

/** ModelNet10's voxel grids, each as the centres of the filled cells that touch an empty one. Some have none. */
export function loadVoxelGrids(split: "train" | "test"): TrainingExample[] {
  const file = readFileSync(dataPath("modelnet", `modelnet10-voxels-${split}.safetensors.gz`));
  const { tensors } = safetensors.parse(new Uint8Array(gunzipSync(file)));
  const bits = tensors.voxels.data as Uint8Array;
  return Array.from(tensors.labels.data as Uint8Array, (label, row) => {
    const isFilled = (x: number, y: number, z: number): number => {
      const cell = ((row * SIDE + x) * SIDE + y) * SIDE + z;
      return (x | y | z) >>> 0 < SIDE ? (bits[cell >> 3] >> (cell & 7)) & 1 : 0;
    };
    const coordinates: number[] = [];
    for (let x = 0; x < SIDE; x++) {
      for (let y = 0; y < SIDE; y++) {
        for (let z = 0; z < SIDE; z++) {
          if (!isFilled(x, y, z)) continue;
          const isInner = [-1, 1].every(
            (by) => isFilled(x + by, y, z) & isFilled(x, y + by, z) & isFilled(x, y, z + by),
          );
          if (!isInner) coordinates.push(x - SIDE / 2, y - SIDE / 2, z - SIDE / 2);
        }
      }
    }
    return { className: MODELNET10[label], cloud: createCloud(`grid-${row}`, Float32Array.from(coordinates)) };
  });
}
