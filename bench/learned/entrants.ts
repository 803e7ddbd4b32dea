import { openAsBlob } from "node:fs";
import { basename } from "node:path";
import { spreadIndices } from "../../src/core/arrays.ts";
import { poseDifference } from "../../src/core/cloud/rigid.ts";
import type { Weights } from "../../src/core/neural/weights.ts";
import { decodeWeights } from "../../src/core/neural/weights-file.ts";
import type { Cloud, JobOptions } from "../../src/index.ts";
import type { WorkerPool } from "../../workers/client.node.ts";
import { dataPath } from "../data.ts";
import { loadModelNet, modelNetClasses } from "../modelnet.ts";
import { mean, median } from "../report.ts";
import { makePair, type Protocol, paperErrors } from "./protocol.ts";

/** A method with its options, and on at most how many shapes it is tried. */
export interface Entrant {
  readonly name: string;
  readonly options: JobOptions<"register">;
  readonly weights?: Weights;
  readonly shapes: number;
}

export const FEW_SHAPES = 200;
/** For those that take about a second a pair. */
export const FEWEST_SHAPES = 50;

export const CLASSICAL: readonly Entrant[] = [
  { name: "ICP", options: { method: "icp" }, shapes: FEW_SHAPES },
  { name: "Point-to-plane ICP", options: { method: "icp-plane" }, shapes: FEW_SHAPES },
  { name: "GICP", options: { method: "gicp" }, shapes: FEW_SHAPES },
  { name: "FGR", options: { method: "fgr" }, shapes: FEW_SHAPES },
  { name: "Go-ICP, 1 s", options: { method: "go-icp", budget: 1 }, shapes: FEWEST_SHAPES },
  { name: "Automatic", options: {}, shapes: FEW_SHAPES },
];

export const LEARNED = [
  { name: "PointNetLK", options: { method: "pointnetlk" }, shapes: FEW_SHAPES },
  { name: "DCP-v1", options: { method: "dcp-v1" }, shapes: FEW_SHAPES },
  { name: "DCP-v2", options: { method: "dcp-v2" }, shapes: FEW_SHAPES },
] as const satisfies Entrant[];

export async function loadWeights(path: string): Promise<Weights> {
  return decodeWeights(basename(path), await openAsBlob(path));
}

export async function authorsEntrants(): Promise<Entrant[]> {
  const [pointNetLk, dcp] = await Promise.all(
    ["pointnetlk-revisited", "dcp-v1"].map((name) => loadWeights(dataPath("checkpoints", `${name}.safetensors`))),
  );
  return [
    {
      name: "PointNetLK, authors' weights",
      options: { method: "pointnetlk" },
      weights: pointNetLk,
      shapes: FEWEST_SHAPES,
    },
    { name: "DCP-v1, authors' weights", options: { method: "dcp-v1" }, weights: dcp, shapes: FEWEST_SHAPES },
  ];
}

/** ModelNet40's test shapes of the classes from `firstClass` on. */
export function testShapes(firstClass = 0): Cloud[] {
  return loadModelNet("modelnet40-test", modelNetClasses("modelnet40-test").slice(firstClass), Infinity);
}

export interface Scores {
  readonly pairs: number;
  /** MSE, RMSE and MAE of the Euler angles in degrees, then of the shifts. */
  readonly paper: readonly number[];
  /** Of the whole turn between the pose and the truth. */
  readonly medianDegrees: number;
  readonly shareWithin5Degrees: number;
  readonly medianRounds: number | null;
}

/** Each shape gives the same pair to every entrant. */
export async function score(
  pool: WorkerPool,
  entrant: Entrant,
  shapes: readonly Cloud[],
  protocol: Protocol,
): Promise<Scores> {
  const outcomes = [];
  for (const index of spreadIndices(shapes.length, entrant.shapes)) {
    const { targetFromSource: truth, ...clouds } = makePair(shapes[index], protocol, index);
    const { result } = await pool.run("register", { ...clouds, weights: entrant.weights }, entrant.options);
    const { degrees } = poseDifference(result.targetFromSource, truth, [0, 0, 0]);
    outcomes.push({ ...paperErrors(result.targetFromSource, truth), degrees, rounds: result.network?.rounds });
  }
  const summarise = (errors: number[]): number[] => {
    const squared = mean(errors.map((error) => error * error));
    return [squared, Math.sqrt(squared), mean(errors.map(Math.abs))];
  };
  const rounds = outcomes.flatMap((outcome) => outcome.rounds ?? []);
  return {
    pairs: outcomes.length,
    paper: [
      ...summarise(outcomes.flatMap(({ angles }) => angles)),
      ...summarise(outcomes.flatMap(({ shifts }) => shifts)),
    ],
    medianDegrees: median(outcomes.map(({ degrees }) => degrees)),
    shareWithin5Degrees: mean(outcomes.map(({ degrees }) => Number(degrees < 5))),
    medianRounds: rounds.length > 0 ? median(rounds) : null,
  };
}

export const PAPER_HEADER = ["Pairs", "MSE(R)", "RMSE(R)", "MAE(R)", "MSE(t)", "RMSE(t)", "MAE(t)", "Within 5°"];

export function paperCells({ pairs, paper, shareWithin5Degrees }: Scores): string[] {
  return [`${pairs}`, ...paper.map(formatError), formatPercent(shareWithin5Degrees)];
}

export function formatError(value: number): string {
  return value < 1e-3 ? value.toExponential(0) : `${Number(value.toPrecision(3))}`;
}

export function formatPercent(share: number): string {
  return `${Number((100 * share).toFixed(1))}%`;
}
