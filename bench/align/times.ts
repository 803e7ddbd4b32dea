import { type Flags, runCommandForLines, runOpen3d } from "../programs.ts";
import { median, printTable } from "../report.ts";
import { saveJson } from "../scratch.ts";
import { type Answer, distinct, errorOf, type FilePair, isRight, loadPublicPairs, registerAll } from "./trials.ts";

const ROUNDS = 3;
const GICP_REPEATS = 21;
const GICP_FRESH_REPEATS = 5;
const GICP_VOXEL = 0.25;

const WARM = "One command for all";
const COLD = "A new command a pair";
const NO_OPEN3D = "Open3D is left out. POINTSIGHT_OPEN3D names a Python that has it.";

function registerAfresh({ source, target }: FilePair, options?: Flags): Answer {
  return runCommandForLines<Answer>(["register", source, target], options).lines[0];
}

/** The standard pairs. The programs take turns, so that a change in the machine's load reaches them all. */
export async function measureTimes(): Promise<void> {
  const pairs = (await loadPublicPairs()).filter(({ group }) => group === "standard");
  const [peer, warm, cold]: Answer[][][] = [[], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    const peerAnswers = runOpen3d<Answer>("ransac", saveJson(pairs));
    if (peerAnswers) peer.push(peerAnswers);
    warm.push(registerAll(pairs));
    cold.push(pairs.map((pair) => registerAfresh(pair)));
  }
  if (peer.length === 0) console.error(NO_OPEN3D);

  const timeOf = (rounds: Answer[][], pair: number): number => median(rounds.map((answers) => answers[pair].ms));
  const describe = (rounds: Answer[][], members: number[]): string => {
    if (rounds.length === 0) return "";
    const rights = rounds.map((answers) => members.filter((pair) => isRight(pairs[pair], answers[pair])).length);
    const range = distinct([Math.min(...rights), Math.max(...rights)]).join(" to ");
    const ratio = median(members.map((pair) => timeOf(peer, pair) / timeOf(rounds, pair)));
    const ms = median(members.map((pair) => timeOf(rounds, pair)));
    return `${range} right; ${formatTime(ms, rounds === peer ? NaN : ratio)}`;
  };
  const rows = [...distinct(pairs.map(({ kind }) => kind)), "all"].map((kind) => {
    const members = [...pairs.keys()].filter((pair) => kind === "all" || pairs[pair].kind === kind);
    return [`${kind} (${members.length})`, ...[peer, warm, cold].map((rounds) => describe(rounds, members))];
  });
  printTable(
    "Standard pairs: median ms, and the median of each pair's ratio to Open3D, which is given a tuned voxel size",
    ["", "Open3D RANSAC + ICP", WARM, COLD],
    rows,
  );
}

export async function measureGicp(): Promise<void> {
  const [pair] = (await loadPublicPairs()).filter(({ source }) => source.endsWith("small-gicp-source.pcd"));
  const repeats = Array.from({ length: GICP_REPEATS }, () => ({ ...pair, peerVoxel: GICP_VOXEL }));
  const options = { method: "gicp", voxel: GICP_VOXEL };
  const peer = runOpen3d<Answer>("icp-plane", saveJson(repeats));
  if (!peer) console.error(NO_OPEN3D);

  const timeOf = (answers: Answer[] = []): number => median(answers.map(({ ms }) => ms));
  const describe = (label: string, answers: Answer[]): string[] => {
    const { degrees, distance } = errorOf(pair, answers[0]);
    const ratio = answers === peer ? NaN : timeOf(peer) / timeOf(answers);
    return [label, formatTime(timeOf(answers), ratio), degrees.toFixed(2), (1000 * distance).toFixed(0)];
  };
  const fresh = repeats.slice(0, GICP_FRESH_REPEATS);
  printTable(
    `\`lidar/small-gicp-*\` from the identity at voxel ${GICP_VOXEL}, with thinning and normals`,
    ["", "Median ms", "Error in degrees", "Error in mm"],
    [
      ...(peer ? [describe("Open3D point-to-plane", peer)] : []),
      describe(`GICP, ${WARM.toLowerCase()} ${GICP_REPEATS} runs`, registerAll(repeats, options)),
      describe(
        "GICP, a new command a run",
        fresh.map((repeat) => registerAfresh(repeat, options)),
      ),
    ],
  );
}

/** `ratio` is NaN when there is no peer to compare with. */
function formatTime(ms: number, ratio: number): string {
  return `${ms.toFixed(0)}${Number.isNaN(ratio) ? "" : ` (${ratio.toFixed(1)}×)`}`;
}
