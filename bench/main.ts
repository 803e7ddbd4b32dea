// `npm run bench` runs every part; `npm run bench -- speed` runs one.
import { availableParallelism, cpus } from "node:os";
import { measureAccuracy } from "./accuracy.ts";
import { measureSpeed } from "./speed.ts";

const PARTS = { speed: measureSpeed, accuracy: measureAccuracy };

const wanted = process.argv.slice(2);
console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
for (const [name, measure] of Object.entries(PARTS)) {
  if (wanted.length === 0 || wanted.includes(name)) await measure();
}
