import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { dataPath, hasPublicData, loadCloud } from "../../../test/public-data.ts";
import { centerOf, register } from "../../../test/scans.ts";
import { poseDifference } from "../cloud/rigid.ts";

const pairs = hasPublicData ? JSON.parse(readFileSync(dataPath("registration/pairs.json"), "utf8")) : [];

async function alignAll(chosen, options) {
  const outcomes = [];
  for (const pair of chosen) {
    const [source, target] = await Promise.all(
      [pair.source, pair.target].map((path) => loadCloud(`registration/${path}`)),
    );
    const { targetFromSource, verdict } = await register({ source, target }, options);
    const { degrees, distance } = poseDifference(targetFromSource, pair.targetFromSource, centerOf(source));
    outcomes.push({
      name: `${pair.source} ${pair.target}`,
      verdict,
      isRight: degrees < pair.maxRotationDeg && distance < pair.maxCentroidError,
    });
  }
  return outcomes;
}

describe.skipIf(!hasPublicData)("on public scans", () => {
  const inGroup = (name) => pairs.filter(({ group }) => group === name);

  test("every standard pair is right, and nine in ten are called aligned", async () => {
    const outcomes = await alignAll(inGroup("standard"));
    expect(outcomes.filter(({ isRight }) => !isRight)).toEqual([]);
    expect(outcomes.filter(({ verdict }) => verdict === "aligned").length).toBeGreaterThanOrEqual(
      0.9 * outcomes.length,
    );
  });

  test("a harder search finds most poses of low overlap", async () => {
    const outcomes = await alignAll(inGroup("low-overlap").filter((_, index) => index % 4 === 0));
    expect(outcomes.filter(({ isRight }) => isRight).length).toBeGreaterThanOrEqual(3);
  });

  test("DCP alone calls a near pose uncertain, and no wrong one aligned", async () => {
    const outcomes = await alignAll(inGroup("standard"), { method: "dcp-v2" });
    expect(outcomes.filter(({ isRight, verdict }) => !isRight && verdict === "aligned")).toEqual([]);
    expect(outcomes.filter(({ isRight, verdict }) => isRight && verdict !== "failed").length).toBeGreaterThan(20);
  });

  test("ICP from the files' own poses often goes wrong, and never calls that aligned", async () => {
    const wrong = (await alignAll(pairs, { method: "gicp" })).filter(({ isRight }) => !isRight);
    expect(wrong.length).toBeGreaterThan(20);
    expect(wrong.filter(({ verdict }) => verdict === "aligned")).toEqual([]);
  });
});
