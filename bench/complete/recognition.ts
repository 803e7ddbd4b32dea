import { rotation } from "../../src/core/cloud/rigid.ts";
import { similarityOf } from "../../src/core/completion/classify.ts";
import { createRandom } from "../../src/core/random.ts";
import { type Classification, NONE_OF_THESE, type TrainingExample, transformCloud } from "../../src/index.ts";
import { loadTosca, TOSCA_CLASSES } from "../data.ts";
import { MODELNET10 } from "../modelnet.ts";
import { mean, percent, printTable } from "../report.ts";
import { runJob } from "./built.ts";
import { BACKGROUND_CLASSES, loadExamples, loadVoxelGrids, UNSEEN_CLASSES, UNSEEN_FURNITURE } from "./sets.ts";
import { nameFromViews, takeView } from "./views.ts";

/** Null for a shape that is refused, as an empty grid is. */
export async function classifyAll(examples: readonly TrainingExample[]): Promise<(Classification | null)[]> {
  const found: (Classification | null)[] = [];
  for (const { cloud } of examples) {
    try {
      found.push((await runJob("classify", { cloud }, { up: "z" })).result);
    } catch (error) {
      if ((error as Error).name !== "InputError") throw error;
      found.push(null);
    }
  }
  return found;
}

/** Each shape in turn is the query, and all the others are ranked. */
function meanAveragePrecision(examples: readonly TrainingExample[], found: readonly (Classification | null)[]): string {
  const precisions = found.map((query, index) => {
    if (!query) return 0;
    const ranked = found
      .map((other, place) => ({ place, similarity: other ? similarityOf(query, other) : -1 }))
      .filter(({ place }) => place !== index)
      .sort((first, second) => second.similarity - first.similarity);
    const ranks = ranked.flatMap(({ place }, rank) =>
      examples[place].className === examples[index].className ? rank + 1 : [],
    );
    return mean(ranks.map((rank, earlier) => (earlier + 1) / rank));
  });
  return percent(precisions);
}

function turnedAtRandom(examples: readonly TrainingExample[]): TrainingExample[] {
  const random = createRandom(1);
  return examples.map(({ className, cloud }) => ({
    className,
    cloud: transformCloud(cloud, rotation([0, 0, 2 * Math.PI * random()])),
  }));
}

export async function measureRecognition(): Promise<void> {
  const sets = {
    "Voxel grids": loadVoxelGrids("test"),
    "Point files, turned at random": turnedAtRandom(loadExamples("modelnet10-test", MODELNET10)),
  };
  const rows: string[][] = [];
  for (const [name, examples] of Object.entries(sets)) {
    const found = await classifyAll(examples);
    const names = found.map((result) => result?.classes.map(({ name }) => name) ?? []);
    rows.push([
      name,
      percent(names.map(([best], index) => best === examples[index].className)),
      percent(
        names.map((ranked, index) => ranked.find((name) => name !== NONE_OF_THESE) === examples[index].className),
      ),
      percent(names.map(([best]) => best === NONE_OF_THESE)),
      `${found.filter((result) => !result).length}`,
      meanAveragePrecision(examples, found),
    ]);
  }
  printTable(
    "`classify` on ModelNet10's 908 test shapes",
    ["", "Right", "Right among the ten", "None of these", "Refused", "Retrieval mAP"],
    rows,
  );
}

export async function measureStrangers(): Promise<void> {
  const sets = {
    "ModelNet40 classes that were background in training": loadExamples("modelnet40-test", BACKGROUND_CLASSES, 10),
    "TOSCA animals and people": (await Promise.all(TOSCA_CLASSES.map(loadTosca))).flat(),
    "Other ModelNet40 things, never seen": loadExamples("modelnet40-test", UNSEEN_CLASSES, 15),
    "Other ModelNet40 furniture, never seen": loadExamples("modelnet40-test", UNSEEN_FURNITURE, 15),
  };
  const rows: string[][] = [];
  for (const [name, examples] of Object.entries(sets)) {
    const ofViews: string[] = [];
    for (const [index, { cloud }] of examples.entries())
      ofViews.push(await nameFromViews([{ cloud: takeView(cloud, index).scan }]));
    const ofWholes = (await classifyAll(turnedAtRandom(examples))).map((result) => result?.classes[0].name);
    rows.push([
      name,
      `${examples.length}`,
      ...[ofWholes, ofViews].map((names) => percent(names.map((best) => best === NONE_OF_THESE))),
    ]);
  }
  printTable('Shapes of other classes that are called "none of these"', ["", "Shapes", "Whole", "From one view"], rows);
}
