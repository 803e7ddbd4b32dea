import { runJob } from "../../src/index.ts";
import { median, printTable } from "../report.ts";
import { labelledModelNet10 } from "./classification.ts";

const SHAPES_PER_CLASS = [1, 10, 100];
const SEARCHED_PER_CLASS = 4;

/** How PRISM's file and search time grow with its training data. The models take turns, so they share any noise. */
export async function measureGrowth(): Promise<void> {
  const models = [];
  for (const perClass of SHAPES_PER_CLASS)
    models.push((await runJob("train", labelledModelNet10("train", perClass), { method: "prism", up: "z" })).result);
  const times = models.map((): number[] => []);
  for (const { cloud: scene } of labelledModelNet10("test", SEARCHED_PER_CLASS)) {
    // The command hands each search a copy of the model, so nothing that one search prepares serves the next.
    for (const [index, model] of models.entries())
      times[index].push((await runJob("detect", { model: structuredClone(model), scene })).ms);
  }
  const rows = [];
  for (const [index, model] of models.entries()) {
    const { result: file } = await runJob("saveModel", model);
    rows.push([`${SHAPES_PER_CLASS[index]}`, (file.size / 1000).toFixed(0), median(times[index]).toFixed(0)]);
  }
  printTable("PRISM on ModelNet10, as its training data grows", ["Shapes a class", "File in kB", "Search in ms"], rows);
}
