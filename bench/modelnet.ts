import { readFileSync } from "node:fs";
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

/** A safetensors file starts with the length of its JSON header, in this many bytes. */
const LENGTH_BYTES = 8;
const STEPS_PER_UNIT = 32767;

/** Evenly spaced shapes of each class. Each is centred, and has a radius of 1. */
export function loadModelNet(file: string, classNames: readonly string[], shapesPerClass: number): Cloud[] {
  const bytes = readFileSync(dataPath("modelnet", `${file}.safetensors`));
  const bodyStart = LENGTH_BYTES + Number(bytes.readBigUInt64LE());
  const header = JSON.parse(bytes.toString("utf8", LENGTH_BYTES, bodyStart));
  const tensor = (name: string): Uint8Array =>
    new Uint8Array(bytes.subarray(bodyStart).subarray(...(header[name].data_offsets as [number, number])));
  const classes: string[] = JSON.parse(header.__metadata__.classes);
  const labels = tensor("labels");
  const steps = new Int16Array(tensor("points").buffer);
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
