// `npm run bench` runs every part; `npm run bench -- speed` runs one. `align` and `learned` each stand for a group of
// parts, and `align pairs utm` or just `pairs utm` for those two.
import { availableParallelism, cpus } from "node:os";
import { measureAccuracy } from "./accuracy.ts";
import { ALIGNMENT_SECTIONS } from "./align/sections.ts";
import { measureBigClouds } from "./big-clouds.ts";
import { COMPLETION_SECTIONS } from "./complete/sections.ts";
import { measureClassification } from "./detect/classification.ts";
import { measureClutter, measureLargeScenes, measureRigidObjects } from "./detect/clutter.ts";
import { measureGrowth } from "./detect/growth.ts";
import { measureClassCounts, measureClasses } from "./discover/classes.ts";
import { measureSegmentation } from "./discover/segmentation.ts";
import { measureDiscoveryTimes } from "./discover/times.ts";
import { measureFormats } from "./formats.ts";
import { LEARNED_SECTIONS } from "./learned/sections.ts";
import { measureSpeed } from "./speed.ts";

const PARTS = {
  speed: measureSpeed,
  accuracy: measureAccuracy,
  classification: measureClassification,
  growth: measureGrowth,
  rigid: measureRigidObjects,
  clutter: measureClutter,
  scenes: measureLargeScenes,
  formats: measureFormats,
  big: measureBigClouds,
  segmentation: measureSegmentation,
  classes: measureClasses,
  counts: measureClassCounts,
  lda: measureDiscoveryTimes,
  ...ALIGNMENT_SECTIONS,
  ...COMPLETION_SECTIONS,
  ...LEARNED_SECTIONS,
};

const GROUPS = { align: ALIGNMENT_SECTIONS, learned: LEARNED_SECTIONS };

const wanted = process.argv.slice(2);
const choices = [...Object.keys(GROUPS), ...Object.keys(PARTS)];
const unknown = wanted.find((name) => !choices.includes(name));
if (unknown !== undefined) {
  console.error(`There is no part "${unknown}". Choose from ${choices.join(", ")}.`);
  process.exit(2);
}
for (const [group, sections] of Object.entries(GROUPS)) {
  if (wanted.includes(group) && !wanted.some((name) => name in sections)) wanted.push(...Object.keys(sections));
}

console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
for (const [name, measure] of Object.entries(PARTS)) {
  if (wanted.length === 0 || wanted.includes(name)) await measure();
}
