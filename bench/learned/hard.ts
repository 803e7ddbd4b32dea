import { ROUND_TENSORS } from "../../src/core/registration/learned/dcp/config.ts";
import type { WorkerPool } from "../../workers/client.node.ts";
import { countVerdicts, distinct, isRight, loadPublicPairs, registerAll } from "../align/trials.ts";
import { withPool } from "../programs.ts";
import { printTable } from "../report.ts";
import {
  authorsEntrants,
  CLASSICAL,
  type Entrant,
  FEW_SHAPES,
  formatError,
  formatPercent,
  LEARNED,
  score,
  testShapes,
} from "./entrants.ts";
import type { Protocol } from "./protocol.ts";

const PROTOCOLS: readonly Protocol[] = ["hard", "hard, any rotation", "hard, own points"];

/** The same networks with the weights that training starts from. */
async function untrainedEntrants(pool: WorkerPool): Promise<Entrant[]> {
  const shapes = testShapes().slice(0, 1);
  const designs = [{ network: "pointnetlk" }, { variant: "v1" }, { variant: "v2" }] as const;
  const entrants = [];
  for (const [index, entrant] of LEARNED.entries()) {
    const { result: weights } = await pool.run("fitAligner", { shapes }, { ...designs[index], epochs: 0 });
    entrants.push({ ...entrant, name: `${entrant.name}, untrained`, weights });
  }
  // Training also finds how sharply each round matches. This control is given that, and lacks only the features.
  const { weights, options } = entrants[2];
  const { result: trained } = await pool.run("shippedWeights", "dcp-v2");
  const ofRounds = Object.fromEntries(ROUND_TENSORS.map((name) => [name, trained.tensors[name]]));
  const withRounds = { ...weights, tensors: { ...weights.tensors, ...ofRounds } };
  return [...entrants, { name: "DCP-v2, only its rounds trained", options, weights: withRounds, shapes: FEW_SHAPES }];
}

export function measureHardPairs(): Promise<void> {
  return withPool(1, async (pool) => {
    const shapes = testShapes();
    const rows = [];
    for (const entrant of [
      ...CLASSICAL,
      ...(await authorsEntrants()),
      ...(await untrainedEntrants(pool)),
      ...LEARNED,
    ]) {
      const cells = [entrant.name, `${entrant.shapes}`];
      for (const protocol of PROTOCOLS) {
        const { medianDegrees, shareWithin5Degrees } = await score(pool, entrant, shapes, protocol);
        cells.push(`${formatError(medianDegrees)}°, ${formatPercent(shareWithin5Degrees)}`);
      }
      rows.push(cells);
    }
    const header = ["", "Pairs", "The paper's rotations", "Any rotation", "No shared points"];
    printTable("Cut and noisy pairs: median error, and the share within 5°", header, rows);
  });
}

export async function measureLearnedOnScans(): Promise<void> {
  const pairs = await loadPublicPairs();
  const groups = distinct(pairs.map(({ group }) => group))
    .sort()
    .reverse();
  const rows = LEARNED.flatMap(({ name, options }) =>
    [false, true].map((refine) => {
      const answers = registerAll(pairs, refine ? { ...options, refine } : options);
      const rights = pairs.filter((pair, index) => isRight(pair, answers[index]));
      const [wronglyAligned] = countVerdicts(answers.filter((answer, index) => !isRight(pairs[index], answer)));
      const counts = groups.map((group) =>
        [rights, pairs].map((all) => all.filter((pair) => pair.group === group).length).join(" of "),
      );
      return [refine ? `${name}, then ICP` : name, ...counts, `${wronglyAligned}`];
    }),
  );
  printTable("Right poses on the public pairs", ["", ...groups, "Wrong poses called aligned"], rows);
}
