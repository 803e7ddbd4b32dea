import { distance, pointAt } from "../../src/core/cloud/cloud.ts";
import { transformPoint } from "../../src/core/cloud/pose.ts";
import { compose, invert, translation } from "../../src/core/cloud/rigid.ts";
import { transformCloud } from "../../src/index.ts";
import { loadCloud } from "../data.ts";
import { printTable } from "../report.ts";
import { saveCloud } from "../scratch.ts";
import { isRight, loadPublicPairs, nameOf, registerAll } from "./trials.ts";

/** Metres of easting, northing and height. */
const UTM_FROM_LOCAL = translation([492818.039, 5527515.847, 436.2]);
/** Those whose unit is the metre. */
const KINDS = ["object", "indoor", "lidar"];

export async function measureUtm(): Promise<void> {
  const pairs = await loadPublicPairs();
  const rows: string[][] = [];
  for (const wanted of KINDS) {
    const [pair] = pairs.filter(({ kind, group }) => kind === wanted && group === "standard");
    const clouds = await Promise.all([pair.source, pair.target].map(loadCloud));
    const [source, target] = await Promise.all(clouds.map((cloud) => saveCloud(transformCloud(cloud, UTM_FROM_LOCAL))));
    const [near, far] = registerAll([pair, { source, target }]);
    const broughtBack = compose(invert(UTM_FROM_LOCAL), far.targetFromSource, UTM_FROM_LOCAL);

    let largest = 0;
    for (let index = 0; index < clouds[0].count; index++) {
      const point = pointAt(clouds[0], index);
      largest = Math.max(
        largest,
        distance(transformPoint(near.targetFromSource, point), transformPoint(broughtBack, point)),
      );
    }
    const judged = [near, { ...far, targetFromSource: broughtBack }].map(
      (answer) => `${isRight(pair, answer) ? "right" : "wrong"}, ${answer.verdict}`,
    );
    rows.push([nameOf(pair), ...judged, (1000 * largest).toFixed(3)]);
  }
  printTable(
    "Both clouds moved to UTM coordinates",
    ["", "At the origin", "At UTM coordinates", "Largest difference at any point, in mm"],
    rows,
  );
}
