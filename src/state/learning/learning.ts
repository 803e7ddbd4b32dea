import type { Weights } from "../../core/neural/weights.ts";
import type { DcpConfig } from "../../core/registration/learned/dcp/config.ts";
import type { TaskName } from "../task.ts";

/** What a set of weights can be used as, and the task that does so. */
export const NETWORK_KINDS = {
  "dcp-v2": { title: "DCP-v2", task: "align" },
  "dcp-v1": { title: "DCP-v1", task: "align" },
  pointnetlk: { title: "PointNetLK", task: "align" },
  shapenets: { title: "3D ShapeNets", task: "complete" },
} as const satisfies Record<string, { title: string; task: TaskName }>;

export type NetworkKind = keyof typeof NETWORK_KINDS;

export interface WeightsEntry {
  readonly id: string;
  readonly weights: Weights;
  /** Of the clouds that they were trained on. Absent for weights that came from a file. */
  readonly shapeIds?: readonly string[];
}

/** The networks' part of the workspace. */
export interface Learning {
  readonly entries: readonly WeightsEntry[];
  /** A kind without an entry here runs with its shipped weights. */
  readonly chosenIds: Readonly<Partial<Record<NetworkKind, string>>>;
}

export const NO_LEARNING: Learning = { entries: [], chosenIds: {} };

export const WEIGHTS_EXTENSION = ".safetensors";

export function isWeightsName(name: string): boolean {
  return name.toLowerCase().endsWith(WEIGHTS_EXTENSION);
}

export function kindOf({ network, config }: Weights): NetworkKind {
  if (network !== "dcp") return network as NetworkKind;
  return (config as DcpConfig).transformer ? "dcp-v2" : "dcp-v1";
}

export function kindsFor(task: TaskName): NetworkKind[] {
  return (Object.keys(NETWORK_KINDS) as NetworkKind[]).filter((kind) => NETWORK_KINDS[kind].task === task);
}

export function entriesOf({ entries }: Learning, ...kinds: NetworkKind[]): WeightsEntry[] {
  return entries.filter(({ weights }) => kinds.includes(kindOf(weights)));
}

export function chosenEntry(learning: Learning, kind: NetworkKind): WeightsEntry | undefined {
  return entriesOf(learning, kind).find(({ id }) => id === learning.chosenIds[kind]);
}

/** Text that changes whenever a kind would run with other numbers. Undefined for the shipped ones. */
export function weightsStamp(learning: Learning, kind: NetworkKind): string | undefined {
  const entry = chosenEntry(learning, kind);
  return entry && `${entry.id} ${entry.weights.training?.history.length}`;
}

export function isUnfinished({ training }: Weights): boolean {
  return training !== null && training.history.length < training.epochs;
}
