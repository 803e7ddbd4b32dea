import { readFileSync } from "node:fs";
import { safetensors } from "@jax-js/loaders";
import { spreadIndices } from "../src/core/arrays.ts";
import { type Cloud, createCloud } from "../src/index.ts";
import { dataPath } from "./data.ts";

export const MODELNET10 = [
  "bathtub",
  "bed",
  "chair",
  "desk",
  "dresser",
  "monitor",
  "night_stand",
  "sofa",
  "table",
  "toilet",
];

const STEPS_PER_UNIT = 32767;

function readSet(file: string): safetensors.File {
  return safetensors.parse(new Uint8Array(readFileSync(dataPath("modelnet", `${file}.safetensors`))));
}

export function modelNetClasses(file: string): string[] {
  return JSON.parse(readSet(file).metadata?.classes ?? "[]");
}

/** Evenly spaced shapes of each class. Each is centred, and has a radius of 1. */
export function loadModelNet(file: string, classNames: readonly string[], shapesPerClass: number): Cloud[] {
  const { tensors } = readSet(file);
  const classes = modelNetClasses(file);
  const labels = tensors.labels.data as Uint8Array;
  const steps = tensors.points.data as Int16Array;
  const width = steps.length / labels.length;

  return classNames.flatMap((className) => {
    const rows = [...labels.keys()].filter((row) => classes[labels[row]] === className);
    return Array.from(spreadIndices(rows.length, shapesPerClass), (member) => {
      const shape = steps.subarray(rows[member] * width, (rows[member] + 1) * width);
      return createCloud(
        `${className}-${member}`,
        Float32Array.from(shape, (step) => step / STEPS_PER_UNIT),
      );
    });
  });
}
