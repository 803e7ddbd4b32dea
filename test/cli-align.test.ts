import * as fs from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { distance, findField, pointAt } from "../src/core/cloud/cloud.ts";
import { transformCloud, transformPoint } from "../src/core/cloud/pose.ts";
import { compose, IDENTITY, invert, poseDifference, translation } from "../src/core/cloud/rigid.ts";
import { formatPose, poseFromText } from "../src/core/formats/pose-file.ts";
import { generateRoomScans } from "../src/core/synthetic/room.ts";
import { standingAt } from "../src/core/synthetic/scene.ts";
import { at, load, put, putCloud, run, runJson } from "./command.ts";
import { cloudOf, scatter } from "./shapes.ts";

const scans = generateRoomScans({ seed: 1, stations: 3, points: 20_000 });
/** The first scan's file is at survey coordinates. */
const UTM = translation([492818.039, 5527515.847, 436.2]);
const truths = scans.map(({ worldFromScan }) => compose(UTM, invert(scans[0].worldFromScan), worldFromScan));
const textOf = (name) => fs.readFileSync(at(name), "utf8");

function expectNear(pose, truth) {
  const error = poseDifference(pose, truth, [0, 0, 0]);
  expect(error.degrees).toBeLessThan(0.5);
  expect(error.distance).toBeLessThan(0.03);
}

beforeAll(async () => {
  await putCloud("a.pcd", transformCloud(scans[0].cloud, UTM));
  await putCloud("b.pcd", scans[1].cloud);
  await putCloud("c.pcd", scans[2].cloud);
  await putCloud("noise.pcd", cloudOf([[...scatter(3000, (random) => [random(), random(), random()])]]));
  await putCloud("point.pcd", cloudOf([[1, 2, 3]]));
  put("start.txt", formatPose(compose(truths[1], standingAt([0.05, -0.05, 0], 0.03))));
  put("one.json", '[{"source": "b.pcd", "target": "a.pcd"}]');
});

describe("usage", () => {
  it.each([
    ["register b.pcd", /either SOURCE and TARGET/],
    ["register b.pcd a.pcd --pairs one.json", /either SOURCE and TARGET/],
    ["register b.pcd a.pcd --method nearest", /--method.*nearest/],
    ["register b.pcd a.pcd -o ./b.pcd", /is also an input/],
    ["register --pairs one.json -o a.pcd", /is also an input/],
    ["register --pairs one.json --save-pose one.json", /is also an input/],
    ["register b.pcd a.pcd --init start.txt --save-pose start.txt", /is also an input/],
    ["register b.pcd a.pcd -o out.pcd --save-pose out.pcd", /is a cloud's name/],
    ["merge a.pcd b.pcd -o b.pcd", /is also an input/],
  ])("exits with 2 for: %s", (line, message) => {
    expect(run(line)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
  });

  it.each([
    ["register missing.pcd a.pcd --save-pose nowhere/pose.txt", "nowhere/pose.txt", /Cannot be written/],
    ["merge missing.pcd a.pcd -o nowhere/out.pcd", "nowhere/out.pcd", /Cannot be written/],
    ["register b.pcd a.pcd --init one.json", "one.json", /four lines of four numbers/],
    ["register --pairs start.txt", "start.txt", /A pairs file is JSON/],
  ])("exits with 1 before any work for: %s", (line, file, message) => {
    expect(runJson(line)).toEqual({ status: 1, lines: [{ file, error: expect.stringMatching(message) }] });
  });
});

describe("register", () => {
  it("gives one pose in file coordinates: as JSON, as text, in the pose file and in the aligned cloud", async () => {
    const { status, lines } = runJson("register b.pcd a.pcd -o aligned.pcd --save-pose pose.txt --threads 2");
    const figure = expect.any(Number);
    expect({ status, lines }).toEqual({
      status: 0,
      lines: [
        {
          source: "b.pcd",
          target: "a.pcd",
          method: "auto",
          targetFromSource: expect.any(Array),
          verdict: "aligned",
          reason: expect.any(String),
          overlap: { source: figure, target: figure },
          rmse: figure,
          tolerance: figure,
          slides: [],
          alternative: null,
          moved: { degrees: figure, distance: figure },
          settings: { voxel: figure },
          gap: null,
          output: "aligned.pcd",
          poseFile: "pose.txt",
          ms: figure,
        },
      ],
    });
    const [{ targetFromSource }] = lines;
    expectNear(targetFromSource, truths[1]);
    expect(poseFromText("file", textOf("pose.txt"))).toEqual(targetFromSource);
    const [, printed] = run("register b.pcd a.pcd --threads 1").stdout.split("Target from source:");
    expect(poseFromText("text", printed)).toEqual(targetFromSource);

    const [aligned, source] = [await load("aligned.pcd"), scans[1].cloud];
    expect(distance(pointAt(aligned, 7), transformPoint(targetFromSource, pointAt(source, 7)))).toBeLessThan(1e-6);
    expect(aligned.fields).toEqual(source.fields);
  });

  it("refines the pose of a file, with the job's options", () => {
    const { lines } = runJson("register --refine b.pcd a.pcd --method icp --init start.txt --up z --voxel 0.15");
    expect(lines).toMatchObject([{ method: "icp", settings: { voxel: 0.15 } }]);
    expectNear(lines[0].targetFromSource, truths[1]);
    expect(lines[0].targetFromSource[2][2]).toBeCloseTo(1, 12);
    expect(lines[0].moved.distance).toBeLessThan(0.2);
  });

  it("exits with 0 and writes nothing when it fails", () => {
    put("earlier.txt", "earlier");
    const { status, stdout, stderr } = run(
      "register b.pcd a.pcd --method icp -o none.pcd --save-pose earlier.txt --json",
    );
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({ verdict: "failed", rmse: null, output: null, poseFile: null });
    expect(stderr).toMatch(/none\.pcd is not written.*\nearlier\.txt is not written/);
    expect(fs.existsSync(at("none.pcd"))).toBe(false);
    expect(textOf("earlier.txt")).toBe("earlier");
  });

  it("gives a line for each pair of a list, and goes on after a bad one", () => {
    const pairs = [
      { source: "../b.pcd", target: "missing.pcd" },
      { source: "../b.pcd" },
      { source: "../b.pcd", target: "../point.pcd" },
      { source: "../c.pcd", target: at("a.pcd"), targetFromSource: "not read" },
    ];
    put("lists/pairs.json", `\ufeff${JSON.stringify(pairs)}`);
    const { status, lines } = runJson("register --pairs lists/pairs.json --save-pose listed.txt");
    expect(status).toBe(1);
    expect(lines).toMatchObject([
      { ...pairs[0], file: "lists/missing.pcd", error: expect.stringContaining("no such file") },
      { file: "lists/pairs.json", error: expect.stringContaining("Pair 2") },
      { ...pairs[2], file: "point.pcd", error: expect.stringContaining("only 1 point") },
      { source: "../c.pcd", verdict: "aligned", poseFile: "listed-4.txt" },
    ]);
    expectNear(poseFromText("file", textOf("listed-4.txt")), truths[2]);
  });
});

describe("merge", () => {
  it("places the scans in the first one's frame, and writes only those that are aligned", async () => {
    const { status, lines } = runJson("merge a.pcd missing.pcd b.pcd noise.pcd c.pcd -o site.pcd");
    expect(status).toBe(1);
    expect(lines).toMatchObject([
      { file: "a.pcd", verdict: "aligned", worldFromScan: IDENTITY, ms: expect.any(Number) },
      { file: "missing.pcd", error: expect.stringContaining("no such file") },
      { file: "b.pcd", verdict: "aligned" },
      { file: "noise.pcd", verdict: "failed", worldFromScan: null, reason: expect.any(String) },
      { file: "c.pcd", verdict: "aligned" },
    ]);
    expectNear(lines[2].worldFromScan, truths[1]);
    expectNear(lines[4].worldFromScan, truths[2]);
    const links = lines[4].links.filter(({ used }) => used);
    expect(links.map(({ source, target }) => [source, target].sort().join()).sort()).toEqual([
      "a.pcd,c.pcd",
      "b.pcd,c.pcd",
    ]);
    expect(Math.max(...links.map(({ residual }) => residual.distance))).toBeLessThan(0.03);

    const site = await load("site.pcd");
    expect(site.count).toBe(scans.reduce((sum, { cloud }) => sum + cloud.count, 0));
    expect([...new Set(findField(site, "scan").values)]).toEqual([1, 2, 3]);
    expect(pointAt(site, 7)).toEqual(pointAt(await load("a.pcd"), 7));
    const last = transformPoint(lines[4].worldFromScan, pointAt(scans[2].cloud, scans[2].cloud.count - 1));
    expect(distance(pointAt(site, site.count - 1), last)).toBeLessThan(1e-6);
  });

  it("prints a table of the links, and names the scans that it left out", () => {
    const { status, stdout, stderr } = run("merge a.pcd b.pcd noise.pcd -o two.pcd");
    expect(status).toBe(0);
    expect(stdout).toMatch(/source +target +verdict +overlap +rmse +residual +used\n/);
    expect(stdout).toMatch(/[ab]\.pcd +[ab]\.pcd +aligned .*°.* yes\n/);
    expect(stdout).toContain("of 2 scans to two.pcd");
    expect(stderr).toBe("Left out of two.pcd, as not aligned: noise.pcd\n");
  });

  it("writes nothing when no file is usable", () => {
    expect(runJson("merge missing.pcd point.pcd -o empty.pcd")).toMatchObject({
      status: 1,
      lines: [{ file: "missing.pcd" }, { file: "point.pcd" }],
    });
    expect(fs.existsSync(at("empty.pcd"))).toBe(false);
  });
});
