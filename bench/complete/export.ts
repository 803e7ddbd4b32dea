// Writes what the shipped 3D ShapeNets weights are trained on, all from training splits or generated.
// Usage: tsx bench/complete/export.ts FOLDER   It gets the folders `shapes`, `grids` and `background`.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LEAST_POINTS } from "../../src/core/completion/types.ts";
import { generateShape } from "../../src/core/synthetic/shapes.ts";
import { writeCloud } from "../../src/index.ts";
import { MODELNET10 } from "../modelnet.ts";
import { BACKGROUND_CLASSES, loadExamples, loadVoxelGrids } from "./sets.ts";

const animals = (["horse", "dog", "cat", "giraffe", "elephant"] as const).flatMap((className) =>
  Array.from({ length: 25 }, (_, seed) => ({
    className,
    cloud: { ...generateShape(className, { seed, points: 2000 }), name: `${className}-${seed}` },
  })),
);
const sets = {
  shapes: loadExamples("modelnet10-train", MODELNET10),
  grids: loadVoxelGrids("train").filter(({ cloud }) => cloud.count >= LEAST_POINTS),
  background: [...loadExamples("modelnet40-train-0", BACKGROUND_CLASSES, 60), ...animals],
};
for (const [set, examples] of Object.entries(sets)) {
  for (const { className, cloud } of examples) {
    const [folder, name] = [join(process.argv[2], set, className), `${cloud.name}.pcd`];
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, name), new Uint8Array(await writeCloud(name, cloud).arrayBuffer()));
  }
}
