import { generateAlignmentExample } from "../../src/core/synthetic/known-pairs.ts";
import { counted } from "../../src/core/text.ts";
import { centerOf } from "../data.ts";
import { runCommandForLines } from "../programs.ts";
import { printTable } from "../report.ts";
import { saveCloud, scratchPath } from "../scratch.ts";
import { errorOf, type JudgedAnswer } from "./trials.ts";

const SEED = 1;
const POINTS = 5_000_000;

export async function measureLargePair(): Promise<void> {
  const { source, target, targetFromSource } = generateAlignmentExample(SEED, POINTS);
  const trial = {
    source: await saveCloud(source),
    target: await saveCloud(target),
    targetFromSource,
    center: centerOf(source),
  };
  const measure = (label: string, ...flags: string[]): string[] => {
    const {
      lines,
      wallMs,
      peakMegabytes = NaN,
    } = runCommandForLines<JudgedAnswer>(["register", trial.source, trial.target, ...flags]);
    const [answer] = lines;
    const { degrees, distance } = errorOf(trial, answer);
    const costs = [answer.ms, wallMs, peakMegabytes].map((cost) => cost.toFixed(0));
    return [label, ...costs, answer.verdict, degrees.toFixed(3), (1000 * distance).toFixed(2)];
  };
  printTable(
    `Two generated scans of a room, of ${counted(source.count, "point")} and ${counted(target.count, "point")}`,
    ["", "Job in ms", "Whole process in ms", "Peak memory in MB", "Verdict", "Error in degrees", "Error in mm"],
    [measure("The pose alone"), measure("With the aligned cloud written", "-o", scratchPath("aligned.pcd"))],
  );
}
