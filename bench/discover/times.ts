import { availableParallelism } from "node:os";
import { corpusOf } from "../../src/core/discovery/words.ts";
import type { Discovery } from "../../src/index.ts";
import { dataPath } from "../data.ts";
import { runCommandForLines, runScikitLearn, startBuiltWorkers } from "../programs.ts";
import { mean, median, printTable } from "../report.ts";
import { saveJson } from "../scratch.ts";
import { accuracyOf, loadFolders } from "./sets.ts";

const SEEDS = [0, 1, 2, 3, 4];

interface Fit {
  readonly ms: number;
  readonly topicOfSegment: readonly number[];
}

/** All 650 objects of `lsood`. */
export async function measureDiscoveryTimes(): Promise<void> {
  const set = await loadFolders("", "lsood", "y");
  const runs = SEEDS.map((seed) =>
    runCommandForLines<{ ms: number }>(["discover", dataPath("labelled", "lsood"), "--segmented"], {
      topics: 4,
      up: "y",
      seed,
    }),
  );
  const costs = [
    runs.map(({ lines }) => lines[0].ms),
    runs.map(({ wallMs }) => wallMs),
    runs.map(({ peakMegabytes = NaN }) => peakMegabytes),
  ];
  printTable(
    "`discover` on all of `lsood`",
    ["Job in ms", "Whole process in ms", "Peak memory in MB"],
    [costs.map((cost) => median(cost).toFixed(0))],
  );

  const pool = await startBuiltWorkers();
  const fits: Record<string, (Fit & { found: Discovery })[]> = { Ours: [] };
  for (const seed of SEEDS) {
    const { result: found } = await pool.run(
      "discover",
      { clouds: set.clouds },
      { segmented: true, up: "y", topics: 4, seed },
    );
    const { recipe, vocabularies, alpha, beta } = found.classes;
    fits.Ours.push({ found, ms: found.lda.ms, topicOfSegment: found.topicOfSegment });
    const corpus = corpusOf(found.words, recipe, vocabularies);
    for (const threads of [1, availableParallelism()]) {
      const task = { ...corpus, words: Array.from(corpus.words), topics: 4, alpha, beta, seed, threads };
      const fit = runScikitLearn<Fit>(saveJson(task));
      const name = `scikit-learn, n_jobs=${threads}`;
      if (fit) fits[name] = [...(fits[name] ?? []), { ...fit, found }];
    }
  }
  pool.close();
  if (Object.keys(fits).length === 1)
    console.error("scikit-learn is left out. POINTSIGHT_SKLEARN names a Python that has it.");
  printTable(
    "The LDA step on the same counts",
    ["", "Median ms", "Mean accuracy"],
    Object.entries(fits).map(([name, all]) => [
      name,
      median(all.map(({ ms }) => ms)).toFixed(0),
      mean(all.map(({ found, topicOfSegment }) => accuracyOf(set, found, topicOfSegment))).toFixed(3),
    ]),
  );
}
