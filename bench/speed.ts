import { distance } from "../src/core/cloud/cloud.ts";
import { timeInBrowser } from "./browser.ts";
import {
  centerOf,
  dataPath,
  loadCloud,
  loadTutorial,
  OFFICE_SETTINGS,
  TUTORIAL_CLASSES,
  TUTORIAL_SETTINGS,
  tutorialFiles,
} from "./data.ts";
import { hasPeer, type Run, runCommand, runPeer, startBuiltWorkers } from "./programs.ts";
import { mean, median, printTable } from "./report.ts";
import { scratchPath } from "./scratch.ts";

const REPEATS = 5;
const BROWSER_REPEATS = 3;

/** Milliseconds for the three jobs. */
type Times = [train: number, detect: number, features: number];

const repeat = <Value>(action: () => Value): Value[] => Array.from({ length: REPEATS }, action);
const office = (): string => dataPath("scans", "office1.pcd");

function timePeer(): { times: Times; searches: Run[] } {
  const model = scratchPath("pcl-model.txt");
  const training = runPeer("train", model, ...tutorialFiles("train"));
  const searches = tutorialFiles("test").map((file, classIndex) => runPeer("detect", model, classIndex, file));
  const features = repeat(() => runPeer("features", office(), ...Object.values(OFFICE_SETTINGS)));
  return {
    times: [
      training.ms,
      median(searches.map(({ ms }) => ms)),
      median(features.map(({ normalsMs = 0, fpfhMs = 0 }) => normalsMs + fpfhMs)),
    ],
    searches,
  };
}

function timeCommand(): Run[][] {
  const model = scratchPath("tutorial.psmodel");
  const examples = tutorialFiles("train").map((file, index) => `${TUTORIAL_CLASSES[index]}=${file}`);
  return [
    repeat(() => runCommand(["train", ...examples, "-o", model], TUTORIAL_SETTINGS)),
    repeat(() => tutorialFiles("test").map((file) => runCommand(["detect", model, file]))).flat(),
    repeat(() => runCommand(["features", office(), "-o", scratchPath("features.pcd")], OFFICE_SETTINGS)),
  ];
}

/** One pool serves every run, as in a program that stays up. */
async function timeLibrary(): Promise<{ times: Times; errors: number[] }> {
  const [training, tests, scan] = await Promise.all([loadTutorial("train"), loadTutorial("test"), loadCloud(office())]);
  const pool = await startBuiltWorkers();
  const runs: number[][] = [[], [], []];
  const errors: number[] = [];
  for (let round = 0; round < REPEATS; round++) {
    const { result: model, ms } = await pool.run("train", training, TUTORIAL_SETTINGS);
    runs[0].push(ms);
    for (const { className, cloud } of tests) {
      const { result, ms } = await pool.run("detect", { model, scene: cloud });
      runs[1].push(ms);
      const [best] = result.detections;
      if (round === 0 && best?.class === className) errors.push(distance(best.center, centerOf(cloud)));
    }
    runs[2].push((await pool.run("features", scan, OFFICE_SETTINGS)).ms);
  }
  pool.close();
  return { times: runs.map(median) as Times, errors };
}

export async function measureSpeed(): Promise<void> {
  if (!hasPeer) console.error("PCL is left out. bench/peers/build.sh builds its driver.");
  const peer = hasPeer ? timePeer() : undefined;
  const command = timeCommand();
  const together = median(
    repeat(() => runCommand(["detect", scratchPath("tutorial.psmodel"), ...tutorialFiles("test")]).ms),
  );
  const library = await timeLibrary();
  const pages: Times[] = [];
  for (let round = 0; round < BROWSER_REPEATS; round++) {
    const { train, detect, features } = await timeInBrowser();
    pages.push([train, median(detect), features]);
  }

  const labels = ["Tutorial training", "Searching one test cloud", "Normals and FPFH of `office1.pcd`"];
  const rows = labels.map((label, job) => {
    const ours = [
      median(command[job].map(({ ms }) => ms)),
      median(pages.map((times) => times[job])),
      library.times[job],
    ];
    const ratio = (ms: number): string => (peer ? ` (${(peer.times[job] / ms).toFixed(1)}×)` : "");
    return [label, peer?.times[job].toFixed(0) ?? "", ...ours.map((ms) => `${ms.toFixed(0)}${ratio(ms)}`)];
  });
  printTable("Time in ms", ["", "PCL", "Command", "Chromium", "Library"], rows);
  printTable(
    "The command's whole process",
    ["", "Time in ms", "Peak memory in MB"],
    command.map((runs, job) => [
      labels[job],
      median(runs.map(({ wallMs }) => wallMs)).toFixed(0),
      Math.max(...runs.map(({ peakMegabytes = 0 }) => peakMegabytes)).toFixed(0),
    ]),
  );

  const centers = (await loadTutorial("test")).map(({ cloud }) => centerOf(cloud));
  const peerErrors = peer?.searches.map(({ center }, index) =>
    center ? distance(center, centers[index]) : Number.NaN,
  );
  console.log(
    `\nWith these settings we name ${library.errors.length} of 5, with a mean centre error of ${mean(library.errors).toFixed(1)}.`,
  );
  if (peerErrors) console.log(`PCL, told the class, has a mean centre error of ${mean(peerErrors).toFixed(1)}.`);
  console.log(`The last of five clouds searched by one command takes ${together.toFixed(0)} ms.`);
}
