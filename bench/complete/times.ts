import { generateCompletionExample } from "../../src/core/completion/example.ts";
import { runCommandForLines, startBuiltWorkers } from "../programs.ts";
import { median, printTable } from "../report.ts";
import { saveCloud } from "../scratch.ts";

const RUNS = 3;

/** Each run has a new worker, so its times include loading the library and the weights. */
export async function measureCompletionTimes(): Promise<void> {
  const { scan, whole } = generateCompletionExample(0);
  const path = await saveCloud(scan);
  const runs: number[][] = [];
  for (let run = 0; run < RUNS; run++) {
    const pool = await startBuiltWorkers(1);
    const began = performance.now();
    let firstPicture = Infinity;
    const onPartial = (): void => {
      firstPicture = Math.min(firstPicture, performance.now() - began);
    };
    const { result: completion, ms } = await pool.run("complete", { views: [{ cloud: scan }] }, {}, { onPartial });
    const plan = await pool.run("nextView", { completion });
    const named = await pool.run("classify", { cloud: whole });
    pool.close();
    const { peakMegabytes = Number.NaN } = runCommandForLines(["complete", path, "--next-view"]);
    runs.push([firstPicture, ms, plan.ms, named.ms, peakMegabytes]);
  }
  const header = [
    "First picture in ms",
    "Completion in ms",
    "Next view in ms",
    "Then `classify` in ms",
    "Peak memory in MB",
  ];
  printTable("The example's chair on Wasm, with one thread", header, [
    header.map((_, column) => median(runs.map((row) => row[column])).toFixed(0)),
  ]);
}
