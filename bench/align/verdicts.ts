import { objectSize } from "../../src/core/detection/object.ts";
import { createRandom } from "../../src/core/random.ts";
import { randomPose } from "../../src/core/synthetic/perturb.ts";
import { loadCloud } from "../data.ts";
import { median, printTable } from "../report.ts";
import {
  countVerdicts,
  distinct,
  errorOf,
  isRight,
  loadPublicPairs,
  moveSource,
  nameOf,
  type PublicPair,
  registerAll,
  VERDICTS,
} from "./trials.ts";

const SEED = 1;
/** The largest shift along each axis, in sizes of the source. */
const SHIFT_IN_SIZES = 2;

export async function measureVerdicts(): Promise<void> {
  const pairs = await loadPublicPairs();
  printVerdicts("The public pairs as given", pairs, pairs);

  const random = createRandom(SEED);
  const moved: PublicPair[] = [];
  for (const pair of pairs) {
    const size = objectSize(await loadCloud(pair.source));
    moved.push(await moveSource(pair, randomPose(random, SHIFT_IN_SIZES * size)));
  }
  printVerdicts("Each source moved to a random pose", moved, pairs);
}

function printVerdicts(title: string, pairs: readonly PublicPair[], originals: readonly PublicPair[]): void {
  const outcomes = registerAll(pairs).map((answer, index) => ({
    ...answer,
    ...errorOf(pairs[index], answer),
    name: nameOf(originals[index]),
    group: pairs[index].group,
    right: isRight(pairs[index], answer),
  }));
  const groups = distinct(pairs.map(({ group }) => group))
    .sort()
    .reverse();
  const rows = groups.map((name) => {
    const members = outcomes.filter(({ group }) => group === name);
    const [rights, wrongs] = [true, false].map((wanted) => members.filter(({ right }) => right === wanted));
    return [
      name,
      `${rights.length} of ${members.length}`,
      countVerdicts(rights).join(", "),
      countVerdicts(wrongs).join(", "),
      median(members.map(({ ms }) => ms)).toFixed(0),
    ];
  });
  const verdicts = VERDICTS.join(", ");
  printTable(title, ["", "Right", `Right poses: ${verdicts}`, `Wrong poses: ${verdicts}`, "Median ms"], rows);

  console.log();
  for (const { name, group, right, verdict, degrees, distance } of outcomes) {
    const isExpected = group === "standard" ? right && verdict === "aligned" : right || verdict !== "aligned";
    const error = `${degrees.toFixed(1)}° and ${distance.toPrecision(2)} off`;
    if (!isExpected) console.log(`- ${name} (${group}): ${right ? "right" : "wrong"}, ${error}, called ${verdict}`);
  }
}
