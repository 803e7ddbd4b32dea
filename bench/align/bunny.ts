import { basename } from "node:path";
import { IDENTITY, invert, poseDifference } from "../../src/core/cloud/rigid.ts";
import type { PlacedScan } from "../../src/core/registration/types.ts";
import { centerOf, loadCloud } from "../data.ts";
import { runCommandForLines } from "../programs.ts";
import { printTable } from "../report.ts";
import { loadPublicPairs } from "./trials.ts";

export async function measureBunnyMerge(): Promise<void> {
  // The first scan is the source of a pair with each of the others.
  const pairs = (await loadPublicPairs()).filter(({ source }) => source.endsWith("bun000.pcd"));
  const files = [pairs[0].source, ...pairs.map(({ target }) => target)];
  const truths = [IDENTITY, ...pairs.map(({ targetFromSource }) => invert(targetFromSource))];
  const clouds = await Promise.all(files.map(loadCloud));

  const { lines } = runCommandForLines<PlacedScan & { ms: number }>(["merge", ...files]);
  const errors = lines.map(({ worldFromScan }, scan) =>
    worldFromScan
      ? poseDifference(worldFromScan, truths[scan], centerOf(clouds[scan]))
      : { degrees: Infinity, distance: Infinity },
  );
  const formatError = (degrees: number, metres: number): string[] => [degrees.toFixed(2), (1000 * metres).toFixed(2)];
  const aligned = lines.filter(({ verdict }) => verdict === "aligned").length;
  printTable(
    `The bunny's ${files.length} scans, merged in ${lines[0].ms.toFixed(0)} ms`,
    ["", "Verdict", "Error in degrees", "Error of the centroid in mm"],
    [
      ...errors.map(({ degrees, distance }, scan) => [
        basename(files[scan]),
        lines[scan].verdict,
        ...formatError(degrees, distance),
      ]),
      [
        "Worst",
        `${aligned} aligned`,
        ...formatError(
          Math.max(...errors.map(({ degrees }) => degrees)),
          Math.max(...errors.map(({ distance }) => distance)),
        ),
      ],
    ],
  );
}
