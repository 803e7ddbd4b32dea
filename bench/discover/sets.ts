import { readdirSync } from "node:fs";
import { spreadIndices } from "../../src/core/arrays.ts";
import { compareWithLabels } from "../../src/core/discovery/agreement.ts";
import { generateCorpus } from "../../src/core/synthetic/corpus.ts";
import type { Cloud, Discovery } from "../../src/index.ts";
import { dataPath, loadCloud } from "../data.ts";
import { loadModelNet, MODELNET10 } from "../modelnet.ts";

export interface LabelledSet {
  readonly title: string;
  readonly clouds: readonly Cloud[];
  /** Of each cloud, when each is one object. Otherwise the clouds are raw scans with a `label` field. */
  readonly labels?: readonly number[];
  readonly objects: number;
  readonly classes: number;
  readonly up: "y" | "z";
}

const SCAN_POINTS = 60_000;

function ofObjects(title: string, byClass: readonly Cloud[][], up: LabelledSet["up"]): LabelledSet {
  const labels = byClass.flatMap((clouds, label) => clouds.map(() => label));
  return { title, clouds: byClass.flat(), labels, objects: labels.length, classes: byClass.length, up };
}

/** Evenly spaced files of each class's folder. */
export async function loadFolders(
  title: string,
  folder: string,
  up: LabelledSet["up"],
  perClass = Infinity,
): Promise<LabelledSet> {
  const classes = readdirSync(dataPath("labelled", folder), { withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  const byClass: Cloud[][] = [];
  for (const { name } of classes) {
    const files = readdirSync(dataPath("labelled", folder, name)).sort();
    const paths = Array.from(spreadIndices(files.length, perClass), (file) =>
      dataPath("labelled", folder, name, files[file]),
    );
    byClass.push(await Promise.all(paths.map(loadCloud)));
  }
  return ofObjects(title, byClass, up);
}

export function loadModelNet10(perClass: number): LabelledSet {
  const byClass = MODELNET10.map((name) => loadModelNet("modelnet10-test", [name], perClass));
  return ofObjects(`ModelNet10 test shapes, ${perClass} a class`, byClass, "z");
}

export function generateScans(seed: number, classes: number, scenes: number, objects: number): LabelledSet {
  const clouds = generateCorpus({ seed, classes, scenes, objects, points: SCAN_POINTS });
  return { title: `${scenes} generated scans, ${classes} classes`, clouds, objects, classes, up: "z" };
}

/** Only the objects of the first few classes of a set of single objects. */
export function firstClasses(set: LabelledSet, classes: number): LabelledSet {
  const objects = set.labels?.filter((label) => label < classes).length ?? 0;
  return { ...set, classes, objects, clouds: set.clouds.slice(0, objects), labels: set.labels?.slice(0, objects) };
}

/** Objects that were missed, and segments that are extra or of background, count as wrong. */
export function accuracyOf(set: LabelledSet, { segments }: Discovery, topicOfSegment: readonly number[]): number {
  const labels = set.labels ?? segments.map(({ labels }) => labels.label - 1);
  const { accuracy } = compareWithLabels(labels, topicOfSegment, Math.max(...topicOfSegment) + 1);
  const right = accuracy * labels.filter((label) => label >= 0).length;
  return Math.min(right, set.objects) / Math.max(set.objects, segments.length);
}
