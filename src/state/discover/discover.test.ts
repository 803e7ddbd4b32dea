import { unzipSync } from "fflate";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { findField } from "../../core/cloud/cloud.ts";
import { readCloud } from "../../core/formats/formats.ts";
import { toStoredForm } from "../../core/project/stored-form.ts";
import { generateShape } from "../../core/synthetic/shapes.ts";
import { runJob } from "../../jobs/jobs.ts";
import { enqueue } from "../activity.ts";
import { forgetHistory, nextUndo, undo } from "../history/history.ts";
import { useMessages } from "../messages.ts";
import { setOption, useOptions } from "../options.ts";
import { clearWorkspace } from "../start-again.ts";
import { activeModel, activeScene, addClouds, removeClouds, useWorkspace } from "../workspace.ts";
import { countMoved, moveSegment, renameClasses, takeGrouping } from "./corrections.ts";
import { chooseExamples, commonUpAxis, trainDetector } from "./detector.ts";
import { discover } from "./discover.ts";
import { exportLabelled } from "./export.ts";
import { findLabellings } from "./labels.ts";
import { changeSinceDiscovery, lookLikeObjects, tickScans } from "./scans.ts";

vi.mock("../../../workers/client.browser.ts", async () => {
  const { runJob } = await import("../../jobs/jobs.ts");
  return {
    startWorkers: () => ({
      describeOptions: async () => ({}),
      run: (name, input, options) => runJob(name, input, options),
    }),
  };
});
const downloads = vi.hoisted(() => []);
vi.mock("../save.ts", () => ({ download: (name, data) => downloads.push({ name, data }) }));

const entries = ["giraffe", "table"].flatMap((className) =>
  [1, 2, 3].map((seed) => ({
    id: `${className} ${seed}`,
    cloud: { ...generateShape(className, { seed, points: 300 }), name: `${seed}.pcd` },
    info: { points: 300, dropped: 0, min: [0, 0, 0], max: [1, 1, 1], fields: [], spacing: 1 },
    role: "scene",
    className,
    visible: true,
  })),
);

const now = useWorkspace.getState;
const result = () => now().discoveries.result;
const change = () => changeSinceDiscovery(now(), useOptions.getState());

/** Does something as one action of the user's, and waits for the work that it starts. */
async function act(action) {
  action();
  await Promise.resolve();
  await new Promise((resolve) => enqueue(async () => resolve(null)));
  await new Promise(setImmediate);
  expect(useMessages.getState().messages).toEqual([]);
}

beforeEach(async () => {
  clearWorkspace();
  addClouds(entries);
  setOption("discover", "up", "z");
  await act(discover);
  forgetHistory();
});

test("names, moves and groupings are steps to undo", async () => {
  const found = result();
  expect(found.topicOfSegment).toEqual([0, 0, 0, 1, 1, 1]);
  await act(() => renameClasses((topic) => ["tall"][topic]));
  await act(() => moveSegment(0, 1));
  expect([nextUndo(), countMoved(result()), result().classes.names]).toEqual([
    "Move 1.pcd to Class 2",
    1,
    ["tall", "Class 2"],
  ]);
  await act(() => takeGrouping("hierarchical"));
  expect(result().topicOfSegment).toBe(found.hierarchical.topicOfSegment);
  for (let step = 0; step < 3; step++) undo();
  expect(result()).toBe(found);
});

test("a result says what has changed since, and goes with its last cloud", () => {
  expect(change()).toBeNull();
  setOption("discover", "topics", 3);
  expect(change()).toMatch(/options/);
  tickScans([entries[0].id], false);
  expect(change()).toMatch(/ticked scans/);
  removeClouds([entries[1].id]);
  expect(change()).toMatch(/^2.pcd has been/);
  removeClouds(entries.map(({ id }) => id));
  expect(result()).toBeNull();
});

test("exports and the detector follow corrections, and leave out removed clouds", async () => {
  moveSegment(2, 1);
  renameClasses((topic) => ["tall", "flat"][topic]);
  removeClouds([entries[0].id]);
  await act(() => exportLabelled(result()));
  const files = unzipSync(new Uint8Array(await downloads.pop().data.arrayBuffer()));
  const topics = {};
  for (const [name, bytes] of Object.entries(files)) {
    topics[name] = findField(await readCloud(name, new Blob([bytes])), "topic").values[0];
  }
  expect(topics).toEqual({
    "2-labelled.pcd": 0,
    "3-labelled.pcd": 1,
    "1-labelled.pcd": 1,
    "2-labelled-2.pcd": 1,
    "3-labelled-2.pcd": 1,
  });

  await act(trainDetector);
  expect(activeModel(now()).model).toMatchObject({
    settings: { up: "z" },
    classes: [
      { name: "tall", examples: 1 },
      { name: "flat", examples: 4 },
    ],
  });
  expect(now().clouds).toHaveLength(5);
  expect(now().searches[activeScene(now()).id].result.detections).not.toEqual([]);
});

test("a large class gives a dozen of its more typical objects, and tilted ground no up axis", () => {
  const segments = Array.from({ length: 100 }, () => ({ scan: 0, points: 100 }));
  const many = {
    topics: 1,
    segments,
    scans: [{ up: [0, -0.7, -0.7] }],
    topicOfSegment: segments.map(() => 0),
    classes: { names: ["all"] },
    lda: { mixtures: segments.map((_, segment) => 1 - segment / 100) },
    settings: {},
  };
  const chosen = chooseExamples(many, () => true);
  expect([chosen.length, Math.max(...chosen) < 50, commonUpAxis(many)]).toEqual([12, true, undefined]);
});

test("guessed labels count only where they group the files", () => {
  expect(findLabellings(result(), entries)).toMatchObject([{ labelOfSegment: [0, 0, 0, 1, 1, 1] }]);
  for (const classNameOf of [({ id }) => id, () => "scan"]) {
    const renamed = entries.map((entry) => ({ ...entry, className: classNameOf(entry) }));
    expect(findLabellings(result(), renamed)).toEqual([]);
  }
});

test.each([
  [1, 500, ["a"], false],
  [3, 120_000, ["scan"], false],
  [6, 180_000, ["learn", "object"], false],
  [40, 30_000, ["frame"], false],
  [40, 30_000, ["chair", "sofa"], true],
  [5, 3400, ["a", "b", "c", "d", "e"], true],
])("%i clouds of %i points named %j are single objects: %s", (length, count, names, expected) => {
  const clouds = Array.from({ length }, (_, at) => ({ cloud: { count }, className: names[at % names.length] }));
  expect(lookLikeObjects(clouds)).toBe(expected);
});

describe("a project", () => {
  async function reopen(changed) {
    const workspace = { ...now(), discoveries: { ...now().discoveries, result: { ...result(), ...changed } } };
    const data = (await runJob("saveProject", toStoredForm({ workspace }))).result;
    return (await runJob("openProject", { name: "p.psproject", data })).result;
  }

  test("is refused if its result does not fit together", async () => {
    expect((await reopen({})).manifest).toContain("topicOfSegment");
    const { scans, hierarchical, classes, lda } = result();
    const short = { ...scans[0], segmentOfPoint: new Int32Array(1), keypointOfPoint: new Uint8Array(1) };
    for (const damage of [
      { topicOfSegment: [0, 0, 0, 1, 1, 2] },
      { inputs: [] },
      { scans: scans.with(0, short) },
      { classes: { ...classes, names: ["one"] } },
      { lda: { ...lda, sampling: { ...lda.sampling, chain: 9 } } },
      { hierarchical: { ...hierarchical, merges: hierarchical.merges.toReversed() } },
    ]) {
      await expect(reopen(damage)).rejects.toThrow(/damaged/);
    }
  });
});
