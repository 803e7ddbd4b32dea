import { basename } from "node:path";
import { objectSize } from "../../src/core/detection/object.ts";
import { createRandom } from "../../src/core/random.ts";
import { loadCloud, scaleAndShift } from "../data.ts";
import { median, printTable } from "../report.ts";
import { saveCloud } from "../scratch.ts";
import { countVerdicts, distinct, type FilePair, loadPublicPairs, nameOf, registerAll, VERDICTS } from "./trials.ts";

const SEED = 1;
/** Two rooms or two streets are the easiest to confuse, so such scenes are paired more often than others. */
const DRAWS_OF_ONE_KIND = 4;
/** This simulated pair shows the Stanford bunny too. */
const SIMULATED_BUNNY = "01-21";

/** The place or object in a file. All street scans count as one place, as they may lie on one road. */
function sceneOf(file: string): string {
  const name = basename(file);
  if (/[\\/]bunny[\\/][^\\/]+$/.test(file) || name.startsWith(SIMULATED_BUNNY)) return "bunny";
  return (/^(\d+-\d+|[a-z]+)/.exec(name) as RegExpExecArray)[0];
}

async function drawPairs(): Promise<FilePair[]> {
  const pairs = await loadPublicPairs();
  const scenes = distinct(pairs.map(({ source }) => sceneOf(source))).map((scene) => {
    const members = pairs.filter(({ source }) => sceneOf(source) === scene);
    return { kind: members[0].kind, files: distinct(members.flatMap(({ source, target }) => [source, target])) };
  });
  const random = createRandom(SEED);
  return scenes.flatMap((first, index) =>
    scenes.slice(index + 1).flatMap((second) =>
      Array.from({ length: first.kind === second.kind ? DRAWS_OF_ONE_KIND : 1 }, () => {
        const ends = random() < 0.5 ? [first, second] : [second, first];
        const [source, target] = ends.map(({ files }) => files[Math.floor(random() * files.length)]);
        return { source, target };
      }),
    ),
  );
}

async function matchSizes({ source, target }: FilePair): Promise<FilePair> {
  const cloud = await loadCloud(source);
  const factor = objectSize(await loadCloud(target)) / objectSize(cloud);
  return { source: await saveCloud(scaleAndShift(cloud, factor)), target };
}

export async function measureUnrelated(): Promise<void> {
  const pairs = await drawPairs();
  const rescaled: FilePair[] = [];
  for (const pair of pairs) rescaled.push(await matchSizes(pair));
  const runs = [
    { label: "As given", answers: registerAll(pairs) },
    { label: "The source scaled to the target's size", answers: registerAll(rescaled) },
  ];
  printTable(
    "Pairs of different places or objects, for which every pose is wrong",
    ["", "Pairs", ...VERDICTS, "Median ms"],
    runs.map(({ label, answers }) => [
      label,
      ...[answers.length, ...countVerdicts(answers)].map(String),
      median(answers.map(({ ms }) => ms)).toFixed(0),
    ]),
  );
  console.log();
  for (const { label, answers } of runs) {
    for (const [index, { verdict, reason }] of answers.entries()) {
      if (verdict === "aligned") console.log(`- ${label}, ${nameOf(pairs[index])}: ${reason}`);
    }
  }
}
