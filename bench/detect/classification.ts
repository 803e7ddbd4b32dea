import { readdirSync } from "node:fs";
import { boundsOf } from "../../src/core/cloud/cloud.ts";
import type { Method } from "../../src/core/detection/train.ts";
import { type Cloud, type Model, runJob, type TrainingExample } from "../../src/index.ts";
import { dataPath, loadCloud } from "../data.ts";
import { loadModelNet, MODELNET10 } from "../modelnet.ts";
import { printTable } from "../report.ts";
import { nameMethod } from "./clutter-scenes.ts";
import { measureStreets } from "./streets.ts";

export interface Split {
  readonly title: string;
  readonly up: "y" | "z";
  readonly training: readonly TrainingExample[];
  readonly tests: readonly TrainingExample[];
}

const LSOOD_CLASSES = ["bush", "car", "pedestrian", "pole"];
/** Level directions along which an object's width is tried. */
const HEADINGS = 18;

export function labelledModelNet10(part: "train" | "test", perClass = Infinity): TrainingExample[] {
  return MODELNET10.flatMap((className) =>
    loadModelNet(`modelnet10-${part}`, [className], perClass).map((cloud) => ({ className, cloud })),
  );
}

export function splitModelNet10(): Split {
  return { title: "ModelNet10", up: "z", training: labelledModelNet10("train"), tests: labelledModelNet10("test") };
}

/** Each class trains on its first half by file number. */
export async function splitLsood(): Promise<Split> {
  const training: TrainingExample[] = [];
  const tests: TrainingExample[] = [];
  for (const className of LSOOD_CLASSES) {
    const folder = dataPath("labelled", "lsood", className);
    const files = readdirSync(folder).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    for (const [rank, file] of files.entries())
      (rank < files.length >> 1 ? training : tests).push({ className, cloud: await loadCloud(dataPath(folder, file)) });
  }
  return { title: "LSOOD", up: "y", training, tests };
}

/** The logarithms of the height, along Y, and of the greatest level width. */
function measureSize({ positions }: Cloud): number[] {
  const extents = Array.from({ length: HEADINGS }, (_, heading) => {
    const [cosine, sine] = [Math.cos, Math.sin].map((of) => of((Math.PI * heading) / HEADINGS));
    const { min, max } = boundsOf(
      positions.map((value, at) => (at % 3 === 0 ? cosine * value + sine * positions[at + 2] : value)),
    );
    return { width: max[0] - min[0], height: max[1] - min[1] };
  });
  return [Math.log(extents[0].height), Math.log(Math.max(...extents.map(({ width }) => width)))];
}

/** How many test clouds get their class from the training cloud that is nearest in height and width. */
export function classifyBySize({ training, tests }: Split): number {
  const known = training.map(({ cloud }) => measureSize(cloud));
  return tests.filter(({ className, cloud }) => {
    const [height, width] = measureSize(cloud);
    const gaps = known.map((other) => Math.hypot(other[0] - height, other[1] - width));
    return training[gaps.indexOf(Math.min(...gaps))].className === className;
  }).length;
}

function describeShare(right: number, count: number): string {
  return `${((100 * right) / count).toFixed(1)}% (${right} of ${count})`;
}

/** A row of the table. The class of a cloud is that of its best detection. */
async function classify(
  { title, up, training, tests }: Split,
  method?: Method,
): Promise<{ row: string[]; model: Model }> {
  const { result: model, ms: trainingMs } = await runJob("train", training, { method, up });
  const { result, ms } = await runJob("evaluate", { model, examples: tests });
  const row = [
    `${title}, ${nameMethod(model, method)}`,
    describeShare(Math.round(result.accuracy * tests.length), tests.length),
    `${result.outcomes.filter(({ found }) => found === null).length}`,
    (trainingMs / 1000).toFixed(0),
    (ms / tests.length).toFixed(0),
  ];
  return { row, model };
}

function printRows(rows: string[][]): void {
  printTable(
    "Classification, with the up axis given",
    ["", "Right", "Nothing found", "Training in s", "ms a cloud"],
    rows,
  );
}

export async function measureLsood(): Promise<void> {
  const lsood = await splitLsood();
  const { row, model } = await classify(lsood);
  const bySize = ["LSOOD, height and width", describeShare(classifyBySize(lsood), lsood.tests.length), "", "", ""];
  printRows([row, (await classify(lsood, "ism")).row, bySize]);
  await measureStreets(model, lsood.tests);
}

export async function measureClassification(): Promise<void> {
  await measureLsood();
  printRows([(await classify(splitModelNet10())).row]);
}
