import { readFileSync } from "node:fs";
import { beforeEach, expect, test, vi } from "vitest";
import { detectionsAsCsv, tableAsCsv } from "../../core/detection/exports.ts";
import { checkContent } from "../../core/project/check-content.ts";
import { fromStoredForm, parseManifest, toStoredForm } from "../../core/project/stored-form.ts";
import { generateShape } from "../../core/synthetic/shapes.ts";
import { runJob } from "../../jobs/jobs.ts";
import { enqueue } from "../activity.ts";
import { forgetHistory, nextUndo, redo, undo } from "../history/history.ts";
import { contentOf, currentSnapshot, snapshotFrom } from "../history/snapshot.ts";
import { dismissMessages, useMessages } from "../messages.ts";
import { setOption, useOptions } from "../options.ts";
import { clearWorkspace } from "../start-again.ts";
import { activeModel, activeSearch, addClouds, removeModel, updateClouds, useWorkspace } from "../workspace.ts";
import { adoptCompared, compareMethods, matchObjects } from "./compare.ts";
import { cutExample, startCutting, useCutting } from "./cutting.ts";
import { useDetectDisplay } from "./display.ts";
import { evaluate, evaluationBasis, missingForEvaluation } from "./evaluate.ts";
import { EVALUATION_TABLES, evaluationAt, splitIntoFolds, trainedOnTest } from "./evaluation.ts";
import { supportedDetections } from "./export.ts";
import { findObjects } from "./search.ts";
import { changeSinceTraining } from "./staleness.ts";
import { atThreshold, chooseThreshold } from "./threshold.ts";
import { train } from "./train.ts";

const runs = vi.hoisted(() => []);
vi.mock("../../../workers/client.browser.ts", async () => {
  const { runJob } = await import("../../jobs/jobs.ts");
  const run = (name, input, options) => {
    runs.push({ name, input, options });
    return runJob(name, input, options);
  };
  return { startWorkers: () => ({ describeOptions: async () => ({}), run }) };
});

const now = useWorkspace.getState;
const runsOf = (job) => runs.filter(({ name }) => name === job);

async function entry(className, seed, role = "training", id = `${className} ${seed}`) {
  const cloud = { ...generateShape(className, { seed, points: 300 }), name: id };
  return { id, cloud, info: (await runJob("info", cloud)).result, role, className, visible: false };
}

/** Does something as one action of the user's, and waits for the work that it starts. */
async function act(action, messages = []) {
  action();
  await Promise.resolve();
  await new Promise((resolve) => enqueue(async () => resolve(null)));
  await new Promise(setImmediate);
  expect(useMessages.getState().messages).toEqual(messages);
}

function stored() {
  const { manifest, arrays } = toStoredForm(contentOf(currentSnapshot()));
  return fromStoredForm(parseManifest(manifest), arrays);
}

beforeEach(async () => {
  clearWorkspace();
  dismissMessages();
  addClouds(await Promise.all([entry("giraffe", 1), entry("table", 1), entry("giraffe", 5, "scene")]));
  for (const [key, value] of Object.entries({ words: 16, voxel: 0.12, up: "z" })) setOption("train", key, value);
  await Promise.resolve();
  forgetHistory();
  runs.length = 0;
});

test("a threshold needs a search only below what the last one reached, and gives what a search would", async () => {
  await act(train);
  const search = activeSearch(now());
  chooseThreshold(0.5);
  await act(findObjects);
  expect([activeSearch(now()), nextUndo()]).toEqual([search, "Training"]);
  const { result } = await runJob("detect", runsOf("detect")[0].input, { threshold: 0.5 });
  expect(atThreshold(search, 0.5).result.detections).toEqual(result.detections);
  expect(atThreshold(search, 0.5)).toBe(atThreshold(search, 0.5));
  expect(atThreshold(search, 0.001).result.threshold).toBe(search.result.leastThreshold);

  chooseThreshold(0.001);
  await act(findObjects);
  expect(activeSearch(now()).result.leastThreshold).toBe(0.001);
});

test("comparing trains only the missing method, is one step, is stored, and goes with either model", async () => {
  setOption("detect", "maxScale", 1.1);
  await act(train);
  const first = activeModel(now());
  await act(compareMethods);
  await act(compareMethods);
  expect(runsOf("train")).toHaveLength(2);
  expect(runsOf("detect").map(({ options }) => options)).toEqual([{}, { maxScale: 1.1 }]);
  expect(now().comparison.searches.map(({ model }) => model.model.settings.method)).toEqual(["ism", "prism"]);
  expect(activeModel(now())).toBe(first);

  const content = stored();
  checkContent(content);
  expect(snapshotFrom(content)).toMatchObject({
    workspace: { comparison: { sceneId: "giraffe 5" } },
    detectDisplay: { screen: "comparison" },
  });
  await act(undo);
  expect([now().models, now().comparison, useDetectDisplay.getState().screen]).toEqual([[first], null, "objects"]);
  await act(redo);
  await act(() => adoptCompared(1));
  expect(activeSearch(now())).toBe(now().comparison.searches[1]);
  expect(changeSinceTraining(now(), useOptions.getState())).toBeNull();
  expect(changeSinceTraining(now(), { train: { ...useOptions.getState().train, method: "ism" } })).toBe("options");
  removeModel(first.id);
  expect(now().comparison).toBeNull();
});

test("two searches' peaks are one object when they are of one class and near, found or not", () => {
  const peak = (name, x, score, status = "found") => ({ class: name, classIndex: 0, center: [x, 0, 0], score, status });
  const search = (...peaks) => ({ result: { peaks }, model: { model: { classes: [{ size: 1 }] } } });
  const searches = [
    search(peak("a", 0, 0.9), peak("a", 5, 0.3)),
    search(peak("a", 0, 0.85, "outvoted"), peak("a", 0.1, 0.8), peak("b", 5, 0.5), peak("a", 5, 0.1, "weak")),
  ];
  expect(matchObjects(searches, 9).map((row) => row.map((own) => own?.score))).toEqual([
    [0.9, 0.8],
    [undefined, 0.5],
    [0.3, 0.1],
  ]);
});

test("without test clouds no example is scored by a model that was trained on it, nor on its copy", async () => {
  expect(missingForEvaluation(now())).toMatch(/two examples/);
  const more = [
    entry("giraffe", 2),
    entry("table", 2),
    entry("table", 1, "training", "copy"),
    entry("chair", 1),
    entry("cat", 1, "background"),
  ];
  addClouds(await Promise.all(more));
  const folds = splitIntoFolds(now().clouds.filter(({ role }) => role === "training"));
  expect(folds.map((fold) => fold.map(({ id }) => id))).toEqual([
    ["giraffe 1", "table 1", "copy"],
    ["giraffe 2", "table 2"],
  ]);
  await act(() => {});
  await act(evaluate);
  const names = (job) => runsOf(job).map(({ input }) => input.examples.map(({ cloud }) => cloud.name));
  expect(names("train")).toEqual([
    ["giraffe 2", "table 2", "chair 1"],
    ["giraffe 1", "table 1", "copy", "chair 1"],
  ]);
  expect(names("evaluate")).toEqual(folds.map((fold) => fold.map(({ id }) => id)));
  expect(runsOf("train")[0].input.background).toHaveLength(1);

  const { evaluation, models } = now();
  expect([models, nextUndo()]).toEqual([[], "Evaluating"]);
  expect(evaluationAt(evaluation).confusion.map((row) => row.reduce((a, b) => a + b))).toEqual([2, 3, 0]);
  expect(evaluationAt(evaluation).outcomes).toEqual(evaluation.outcomes);
  expect(evaluationAt(evaluation, 2).confusion.map((row) => row.at(-1))).toEqual([2, 3, 0]);
  expect(evaluationBasis(now(), useOptions.getState())).toBe(evaluation.basis);
  updateClouds(["cat 1"], { role: "scene" });
  expect(evaluationBasis(now(), useOptions.getState())).not.toBe(evaluation.basis);

  const content = stored();
  checkContent(content);
  content.workspace.evaluation.outcomes[0].label = 9;
  expect(() => checkContent(content)).toThrow(/workspace.evaluation/);
});

test("a test cloud that was trained on is marked under any name, and a model from a file admits not to know", async () => {
  await act(train);
  const tests = await Promise.all([entry("giraffe", 1, "test", "=copy"), entry("giraffe", 2, "test")]);
  await act(() => addClouds(tests));
  await act(evaluate);
  const [, ...rows] = tableAsCsv(EVALUATION_TABLES.clouds(evaluationAt(now().evaluation)))
    .trim()
    .split("\r\n");
  expect(rows.map((row) => row.split(",")).map(([file, , , trainedOn]) => [file, trainedOn])).toEqual([
    ["'=copy", "true"],
    ["giraffe 2", "false"],
  ]);
  const fromFile = trainedOnTest({ model: activeModel(now()).model });
  expect([now().clouds[0], tests[1]].map(fromFile)).toEqual([true, null]);
});

test("a box becomes an example in one step, and an empty one is refused", async () => {
  await act(startCutting);
  useCutting.setState({ className: " neck ", leavesGround: false, box: { min: [8, 8, 8], max: [9, 9, 9] } });
  await act(cutExample, ["The box holds 0 points, and an example needs 30."]);
  useCutting.setState({ box: { min: [-9, -9, 1], max: [9, 9, 9] } });
  await act(cutExample);
  expect(now().clouds.at(-1)).toMatchObject({ role: "training", className: "neck", cloud: { name: "giraffe 5-neck" } });
  expect(now().clouds.at(-1).info.min[2]).toBeGreaterThanOrEqual(1);
  expect(
    now()
      .clouds.filter(({ visible }) => visible)
      .map(({ id }) => id),
  ).toEqual(["giraffe 5"]);
  await act(undo);
  expect(now().clouds).toHaveLength(3);
});

test("a result of an early project, which has no boxes, takes a threshold and is exported", async () => {
  const data = new Blob([readFileSync("test/fixtures/version-1.psproject")]);
  const { manifest, arrays } = (await runJob("openProject", { name: "early.psproject", data })).result;
  const search = activeSearch(snapshotFrom(fromStoredForm(parseManifest(manifest), arrays)).workspace);
  expect(atThreshold(search, 0.001)).toBe(search);
  expect(atThreshold(search, 2).result.detections).toEqual([]);
  expect(supportedDetections(search)).toEqual([]);
  const [header, row] = detectionsAsCsv("a", search.result.peaks).split("\r\n");
  expect(row.split(",")).toHaveLength(header.split(",").length);
});
