// Writes ModelNet shapes as a folder a class, which `pointsight fit` and `pointsight train` read.
// Usage: tsx bench/export-modelnet.ts FOLDER CLASSES FILE...   CLASSES is how many, from the first.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeCloud } from "../src/index.ts";
import { loadModelNet, modelNetClasses } from "./modelnet.ts";

const [folder, classCount, ...files] = process.argv.slice(2);
for (const file of files) {
  for (const className of modelNetClasses(file).slice(0, Number(classCount))) {
    mkdirSync(join(folder, className), { recursive: true });
    for (const shape of loadModelNet(file, [className], Infinity)) {
      const name = `${file}-${shape.name}.pcd`;
      writeFileSync(join(folder, className, name), new Uint8Array(await writeCloud(name, shape).arrayBuffer()));
    }
  }
}
