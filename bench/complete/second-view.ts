import { distance } from "../../src/core/cloud/cloud.ts";
import { scanFrom } from "../../src/core/completion/virtual-scan.ts";
import { createRandom, shuffledIndices } from "../../src/core/random.ts";
import type { Vec3 } from "../../src/index.ts";
import { MODELNET10 } from "../modelnet.ts";
import { mean, percent, printTable } from "../report.ts";
import { runJob } from "./built.ts";
import { loadExamples } from "./sets.ts";
import { nameFromViews, takeView } from "./views.ts";

/** Less than the defaults, so that all the shapes take minutes. */
const EFFORT = { chains: 8, rounds: 3 };
const CANDIDATES = 10;
const RANDOM_DRAWS = 2;
/** A first view that gives a class this probability needs no second. */
const CERTAIN = 0.8;

/** All the rules choose among the same candidates. */
export async function measureSecondViews(): Promise<void> {
  const outcomes: Record<string, number[]> = {};
  for (const [index, { className, cloud }] of loadExamples("modelnet10-test", MODELNET10).entries()) {
    const { scan, whole, viewpoint } = takeView(cloud, index);
    const first = await runJob("complete", { views: [{ cloud: scan }] }, { up: "z", chains: 1, rounds: 1 });
    if (first.result.classes[0].probability >= CERTAIN) continue;
    const { result: completion } = await runJob("complete", { views: [{ cloud: scan }] }, { up: "z", ...EFFORT });
    const { candidates } = (await runJob("nextView", { completion }, { candidates: CANDIDATES })).result;
    const positions = candidates.map(({ position }) => position);
    const isRightWith = async (position: Vec3): Promise<number> =>
      Number((await nameFromViews([{ cloud: scan }, { cloud: scanFrom(whole, position) }])) === className);
    const drawn: number[] = [];
    for (const place of shuffledIndices(CANDIDATES, createRandom(index)).subarray(0, RANDOM_DRAWS))
      drawn.push(await isRightWith(positions[place]));
    const ofShape = {
      "The planned view": await isRightWith(positions[0]),
      "A random view": mean(drawn),
      "The farthest view": await isRightWith(
        positions.reduce((a, b) => (distance(a, viewpoint) > distance(b, viewpoint) ? a : b)),
      ),
      "No second view": Number(completion.classes[0].name === className),
    };
    for (const [name, outcome] of Object.entries(ofShape)) outcomes[name] = [...(outcomes[name] ?? []), outcome];
  }
  const [planned] = Object.values(outcomes);
  const describeLead = (values: readonly number[]): string => {
    const leads = values.map((value, index) => 100 * (planned[index] - value));
    const lead = mean(leads);
    return `${lead.toFixed(1)} ± ${Math.sqrt(mean(leads.map((value) => (value - lead) ** 2)) / leads.length).toFixed(1)}`;
  };
  printTable(
    `The class after a second view, for the ${planned.length} test shapes that the first leaves in doubt`,
    ["", "Right", "The planned view's lead, ± its standard error"],
    Object.entries(outcomes).map(([name, values]) => [
      name,
      percent(values),
      values === planned ? "" : describeLead(values),
    ]),
  );
}
