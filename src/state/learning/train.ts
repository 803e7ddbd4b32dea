import type { Weights } from "../../core/neural/weights.ts";
import { FIT_DEFAULTS, type FitOptions } from "../../core/registration/learned/fit-options.ts";
import type { JobName } from "../../jobs/jobs.ts";
import type { Work } from "../activity.ts";
import { attemptAnew } from "../align/register.ts";
import { type OptionValues, useOptions } from "../options.ts";
import { type CloudEntry, findCloud, newId, useWorkspace, type Workspace } from "../workspace.ts";
import { entriesOf, kindOf, NETWORK_KINDS, type NetworkKind, type WeightsEntry } from "./learning.ts";
import { type TrainingPanel, tickedShapes, useRun, useTrainingPanel } from "./panel.ts";
import { findWeights, putWeights } from "./weights.ts";

interface Lesson {
  readonly shapes: readonly CloudEntry[];
  readonly weights?: Weights;
  readonly options: OptionValues;
}

/** How the panel trains one kind of network. */
interface Trainer {
  readonly job: JobName;
  /** How many it has unless told. */
  readonly epochs?: number;
  /** The job's options that the panel sets in other ways, or that do nothing for this kind. */
  readonly hidden: readonly string[];
  /** Those that shape a new network, and so do nothing in fine-tuning. */
  readonly design: readonly string[];
  readonly learnsClasses?: boolean;
  fit(work: Work, lesson: Lesson, onEpoch: (weights: unknown) => void): Promise<{ readonly result: Weights }>;
}

function aligner(fixed: Pick<FitOptions, "network"> & OptionValues, hidden: readonly string[] = []): Trainer {
  return {
    job: "fitAligner",
    epochs: FIT_DEFAULTS[fixed.network].epochs,
    hidden: ["network", "variant", "resume", ...hidden],
    design: ["embedding", "inputs", "head", "width"],
    fit: (work, { shapes, weights, options }, onEpoch) =>
      work.run("fitAligner", { shapes: shapes.map(({ cloud }) => cloud), weights }, { ...options, ...fixed }, onEpoch),
  };
}

export const TRAINERS: Record<NetworkKind, Trainer> = {
  "dcp-v2": aligner({ network: "dcp", variant: "v2" }),
  "dcp-v1": aligner({ network: "dcp", variant: "v1" }),
  pointnetlk: aligner({ network: "pointnetlk" }, ["embedding", "inputs", "head"]),
  shapenets: {
    job: "fitShapeNets",
    hidden: ["resume"],
    design: ["width"],
    learnsClasses: true,
    fit(work, { shapes, weights, options }, onEpoch) {
      const examples = shapes.filter(hasClass).map(({ className, cloud }) => ({ className, cloud }));
      const background = shapes.filter((entry) => !hasClass(entry)).map(({ cloud }) => cloud);
      return work.run("fitShapeNets", { examples, background, weights }, options, onEpoch);
    },
  },
};

/** Whatever its role in Detect, a cloud is an example of its class here, unless it is marked as background. */
export function hasClass({ role }: CloudEntry): boolean {
  return role !== "background";
}

export function classesAmong(entries: readonly CloudEntry[]): string[] {
  return [...new Set(entries.filter(hasClass).map(({ className }) => className))];
}

/** Weights that are gone, or of another kind, give way to the shipped ones. */
export function startOf({ learning }: Workspace, { kind, start }: TrainingPanel): string {
  return start === "scratch" || entriesOf(learning, kind).some(({ id }) => id === start) ? start : "shipped";
}

/** The clouds of the run itself, while all of them are there. */
export function ownShapes(workspace: Workspace, { shapeIds }: WeightsEntry): CloudEntry[] | undefined {
  const shapes = shapeIds?.flatMap((id) => findCloud(workspace, id) ?? []);
  return shapes?.length === shapeIds?.length ? shapes : undefined;
}

export function startTraining(): void {
  const [workspace, panel] = [useWorkspace.getState(), useTrainingPanel.getState()];
  const { kind } = panel;
  const start = startOf(workspace, panel);
  const options = useOptions.getState()[TRAINERS[kind].job] ?? {};
  attemptAnew(async (work) => {
    work.announce(`Training ${NETWORK_KINDS[kind].title}`);
    const weights = start === "shipped" ? (await work.run("shippedWeights", kind)).result : findWeights(start)?.weights;
    await train(work, newId(), kind, { shapes: tickedShapes(workspace, panel), weights, options });
  });
}

export function resumeTraining(entry: WeightsEntry): void {
  const { id, weights } = entry;
  const kind = kindOf(weights);
  const workspace = useWorkspace.getState();
  const shapes = ownShapes(workspace, entry) ?? tickedShapes(workspace, useTrainingPanel.getState());
  const { device = "auto" } = useOptions.getState()[TRAINERS[kind].job] ?? {};
  attemptAnew(async (work) => {
    work.announce(`Training ${weights.name}`);
    await train(work, id, kind, { shapes, weights, options: { device, resume: true } });
  });
}

/** Each epoch's weights go into the workspace as they come, so neither Cancel nor a closed tab loses them. */
async function train(work: Work, id: string, kind: NetworkKind, lesson: Lesson): Promise<void> {
  const shapeIds = lesson.shapes.map((shape) => shape.id);
  const keep = (latest: unknown): void => {
    const name = findWeights(id)?.weights.name ?? `my-${kind}`;
    putWeights({ id, shapeIds, weights: { ...(latest as Weights), name } });
  };
  useRun.setState({ run: { id, kind } });
  useTrainingPanel.setState({ shownId: id });
  try {
    keep((await TRAINERS[kind].fit(work, lesson, keep)).result);
  } finally {
    useRun.setState({ run: null });
  }
}
