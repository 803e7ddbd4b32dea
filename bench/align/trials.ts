import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Vec3 } from "../../src/core/cloud/cloud.ts";
import { transformPoint } from "../../src/core/cloud/pose.ts";
import { compose, invert, poseDifference } from "../../src/core/cloud/rigid.ts";
import type { Assessment, Verdict } from "../../src/core/registration/types.ts";
import { type Pose, transformCloud } from "../../src/index.ts";
import { centerOf, dataPath, loadCloud } from "../data.ts";
import { type Flags, runCommandForLines } from "../programs.ts";
import { saveCloud, saveJson } from "../scratch.ts";

export const VERDICTS: readonly Verdict[] = ["aligned", "uncertain", "failed"];

/** The paths of two clouds. */
export interface FilePair {
  readonly source: string;
  readonly target: string;
}

/** Two files whose true pose is known. */
export interface Trial extends FilePair {
  readonly targetFromSource: Pose;
  /** The source's centroid, where the error in position is measured. */
  readonly center: Vec3;
}

/** An entry of the data folder's `pairs.json`. */
export interface PublicPair extends Trial {
  readonly kind: string;
  readonly group: string;
  readonly peerVoxel: number;
  readonly maxRotationDeg: number;
  readonly maxCentroidError: number;
}

export interface Answer {
  readonly targetFromSource: Pose;
  readonly ms: number;
}

export type JudgedAnswer = Answer & Assessment;

export async function loadPublicPairs(): Promise<PublicPair[]> {
  const entries: Omit<PublicPair, "center">[] = JSON.parse(
    readFileSync(dataPath("registration", "pairs.json"), "utf8"),
  );
  const pairs: PublicPair[] = [];
  for (const entry of entries) {
    const [source, target] = [entry.source, entry.target].map((name) => dataPath("registration", name));
    pairs.push({ ...entry, source, target, center: centerOf(await loadCloud(source)) });
  }
  return pairs;
}

/** The same trial with a moved copy of its source. */
export async function moveSource<Kind extends Trial>(trial: Kind, movedFromSource: Pose): Promise<Kind> {
  return {
    ...trial,
    source: await saveCloud(transformCloud(await loadCloud(trial.source), movedFromSource)),
    targetFromSource: compose(trial.targetFromSource, invert(movedFromSource)),
    center: transformPoint(movedFromSource, trial.center),
  };
}

/** Aligns the pairs with one command, which is told nothing but their paths. */
export function registerAll(pairs: readonly FilePair[], options?: Flags): JudgedAnswer[] {
  const pairsFile = saveJson(pairs.map(({ source, target }) => ({ source, target })));
  return runCommandForLines<JudgedAnswer>(["register", "--pairs", pairsFile], options).lines;
}

export function errorOf(trial: Trial, answer: Answer): { degrees: number; distance: number } {
  return poseDifference(answer.targetFromSource, trial.targetFromSource, trial.center);
}

export function isRight(pair: PublicPair, answer: Answer): boolean {
  const { degrees, distance } = errorOf(pair, answer);
  return degrees < pair.maxRotationDeg && distance < pair.maxCentroidError;
}

/** How many answers have each of `VERDICTS`. */
export function countVerdicts(answers: readonly Pick<Assessment, "verdict">[]): number[] {
  return VERDICTS.map((wanted) => answers.filter(({ verdict }) => verdict === wanted).length);
}

export function nameOf({ source, target }: FilePair): string {
  return `${basename(source, ".pcd")} onto ${basename(target, ".pcd")}`;
}

export function distinct<Value>(values: readonly Value[]): Value[] {
  return [...new Set(values)];
}
