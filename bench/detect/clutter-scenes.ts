import { distance } from "../../src/core/cloud/cloud.ts";
import { precisionRecall } from "../../src/core/detection/evaluation-summary.ts";
import { createRandom } from "../../src/core/random.ts";
import { type ClutteredScene, generateClutteredScene, type SeenObject } from "../../src/core/synthetic/clutter.ts";
import type { Model, Peak, SearchResult, TrainingExample } from "../../src/index.ts";
import { loadTosca, TOSCA_CLASSES } from "../data.ts";

/** The benchmark's scenes have the seeds from here up. Defaults are chosen on lower ones. */
export const BENCHMARK_SEED = 1000;

/** Each class trains on its first poses by file name, always leaving one. */
export async function splitTosca(poses: number): Promise<{ training: TrainingExample[]; unseen: TrainingExample[] }> {
  const classes = await Promise.all(TOSCA_CLASSES.map(loadTosca));
  const split = (examples: TrainingExample[]): number => Math.min(poses, examples.length - 1);
  return {
    training: classes.flatMap((examples) => examples.slice(0, split(examples))),
    unseen: classes.flatMap((examples) => examples.slice(split(examples))),
  };
}

/** Three to six of the objects, among six to ten other things. */
export function drawScene(objects: readonly TrainingExample[], seed: number): ClutteredScene {
  const random = createRandom(seed);
  const below = (count: number): number => Math.floor(random() * count);
  const left = [...objects];
  const drawn = Array.from({ length: 3 + below(4) }, () => left.splice(below(left.length), 1)[0]);
  return generateClutteredScene(drawn, { seed, clutter: 6 + below(5) });
}

export interface Trial {
  readonly truth: readonly SeenObject[];
  readonly result: Pick<SearchResult, "peaks">;
}

/** A hit has the right class, and the centre within a tenth of the object's size. Each object can be hit once. */
export function judgePeaks({ truth, result }: Trial): (Peak & { isRight: boolean })[] {
  const missed = new Set(truth);
  return result.peaks
    .filter(({ status }) => status !== "outvoted")
    .map((peak) => {
      const hit = [...missed].find(
        ({ className, center, size }) => className === peak.class && distance(center, peak.center) <= size / 10,
      );
      return { ...peak, isRight: hit !== undefined && missed.delete(hit) };
    });
}

/** Over all classes and scenes at once. Every object counts, however much of it is hidden. */
export function scoreTrials(trials: readonly Trial[]): { averagePrecision: number; precision: number; recall: number } {
  const peaks = trials.flatMap(judgePeaks);
  const objects = trials.reduce((count, { truth }) => count + truth.length, 0);
  const found = peaks.filter(({ status }) => status === "found");
  const hits = found.filter(({ isRight }) => isRight).length;
  return {
    averagePrecision: precisionRecall(peaks, objects).averagePrecision ?? 0,
    precision: hits / found.length,
    recall: hits / objects,
  };
}

export function nameMethod({ settings }: Model, asked: string | undefined): string {
  return asked ?? `default (${settings.method})`;
}
