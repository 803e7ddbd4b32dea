import fc from "fast-check";
import { beforeEach, expect, test, vi } from "vitest";
import { enqueue } from "../activity.ts";
import { activePair, changePair } from "../align/pair.ts";
import { requestNormals, requestWords } from "../derived-data.ts";
import { changeRole, findObjects } from "../detect/search.ts";
import { train } from "../detect/train.ts";
import { setOption, useOptions } from "../options.ts";
import { startAgain } from "../start-again.ts";
import {
  addClouds,
  changeWorkspace,
  findCloud,
  removeClouds,
  showOnly,
  updateClouds,
  useWorkspace,
} from "../workspace.ts";
import { forgetHistory, HISTORY_BYTES, MOST_STEPS, nextRedo, nextUndo, redo, undo, useHistory } from "./history.ts";

/** The jobs that have been asked for. Each ends when the test says so. */
const jobs = vi.hoisted(() => []);
vi.mock("../../../workers/client.browser.ts", () => ({
  startWorkers: () => ({
    describeOptions: async () => ({}),
    run: (_name, _input, _options, { signal }) =>
      new Promise((resolve, reject) => {
        jobs.push({ resolve, reject });
        signal.addEventListener("abort", () => reject(signal.reason));
      }),
  }),
}));

const now = useWorkspace.getState;
const ids = () => now().clouds.map(({ id }) => id);
const steps = () => useHistory.getState().past.map(({ name }) => name);
const entry = (id, role = "training", cloud = {}) => ({
  id,
  role,
  cloud: { name: id, ...cloud },
  info: {},
  className: id,
  visible: false,
});

/** Does something as one action of the user's, and lets all that follows from it happen. */
async function act(action) {
  action();
  await new Promise(setImmediate);
}

const endJob = (result = {}) => act(() => jobs.pop().resolve({ result, ms: 1 }));

async function trainModel() {
  await act(train);
  await endJob({ classes: [], settings: {} });
  await endJob();
}

beforeEach(async () => {
  useWorkspace.setState(useWorkspace.getInitialState(), true);
  await act(() => addClouds([entry("cat"), entry("dog"), entry("room", "scene")]));
  forgetHistory();
});

test("a work is one step, named by its first title, and so is a change with the work that it starts", async () => {
  await trainModel();
  await act(() => changeRole(["dog"], "scene"));
  await endJob();
  expect(steps()).toEqual(["Training", "Use dog as scene"]);
  await act(undo);
  expect(Object.keys(now().searches)).toEqual(["room"]);
  await act(undo);
  expect(now().models).toEqual([]);
});

test("searching again is a step", async () => {
  await trainModel();
  const { room } = now().searches;
  await act(() => setOption("detect", "threshold", 0.9));
  await act(findObjects);
  await endJob({ threshold: 0.9 });
  expect(nextUndo()).toBe("Searching room");
  await act(undo);
  expect(now().searches.room).toBe(room);
});

test("dragging a colour is one step for each cloud", async () => {
  for (const id of ["cat", "dog"])
    for (const color of ["#000001", "#000002"]) await act(() => updateClouds([id], { color }));
  expect(steps()).toEqual(["Colour cat", "Colour dog"]);
  await act(undo);
  expect(now().clouds.map(({ color }) => color)).toEqual(["#000002", undefined, undefined]);
});

test("viewing and derived data make no step, leave the redo list, and outlast Undo and Redo", async () => {
  await trainModel();
  await act(() => removeClouds(["dog"]));
  await act(undo);
  const normals = new Float32Array(3);
  await act(() => showOnly(["cat"]));
  await act(() => requestNormals(["cat"]));
  await endJob({ normals });
  await act(() => requestWords(["cat"]));
  await endJob();
  expect([steps(), nextRedo()]).toEqual([["Training"], "Remove dog"]);
  await act(redo);
  expect(ids()).toEqual(["cat", "room"]);
  expect(findCloud(now(), "cat")).toMatchObject({ visible: true, normals });
  expect(now().searches.cat).toBeDefined();
});

test("a heat map outlasts the undoing of an earlier step", async () => {
  await act(() => removeClouds(["room"]));
  await act(() => changePair(activePair(), () => ({ result: { steps: [] } })));
  await act(() => updateClouds(["cat"], { className: "lion" }));
  await act(() =>
    changePair(activePair(), ({ result }) => ({ result: { ...result, distances: new Float32Array(1) } })),
  );
  expect(nextUndo()).toBe("Set the class of cat");
  await act(undo);
  expect(activePair().result.distances).toHaveLength(1);
});

test("normals do not pass to the cloud that a step replaced", async () => {
  await act(() =>
    changeWorkspace(
      ({ clouds }) => ({ clouds: clouds.with(0, entry("cat", "training", { positions: new Float32Array(3) })) }),
      "Thin",
    ),
  );
  await act(() => updateClouds(["cat"], { normals: new Float32Array(3) }));
  expect(steps()).toEqual(["Thin"]);
  await act(undo);
  expect(findCloud(now(), "cat").normals).toBeUndefined();
});

test("Undo stops running work and takes back only what that has done", async () => {
  await act(() => removeClouds(["dog"]));
  await act(train);
  await act(undo);
  expect(steps()).toEqual(["Remove dog"]);
  await act(train);
  await endJob({ classes: [], settings: {} });
  expect(now().models).toHaveLength(1);
  await act(undo);
  expect([now().models, ids(), nextRedo()]).toEqual([[], ["cat", "room"], "Training"]);
});

test("an edit during work is a step of its own, and undoing it lets the work go on", async () => {
  await act(train);
  await act(() => removeClouds(["dog"]));
  expect(nextUndo()).toBe("Remove dog");
  await act(undo);
  await act(redo);
  expect(ids()).toContain("dog");
  await act(() => removeClouds(["cat"]));
  await endJob({ classes: [], settings: {} });
  await endJob();
  expect(steps()).toEqual(["Remove cat", "Training"]);
});

test("work that fails makes a step only of what it had changed", async () => {
  await act(() => removeClouds(["dog"]));
  await act(undo);
  await act(train);
  await act(() => jobs.pop().reject(new Error("out of memory")));
  expect([steps(), nextRedo()]).toEqual([[], "Remove dog"]);
  await act(() =>
    enqueue(async (work) => {
      work.announce("Tidying");
      removeClouds(["cat"]);
      throw new Error("half done");
    }),
  );
  expect([steps(), nextRedo()]).toEqual([["Tidying"], undefined]);
});

test("undoing Start again brings back the options, which other steps leave alone", async () => {
  await act(() => removeClouds(["dog"]));
  await act(() => setOption("train", "words", 8));
  await act(startAgain);
  expect(useOptions.getState()).toEqual({});
  await act(undo);
  await act(undo);
  expect([ids(), useOptions.getState().train]).toEqual([["cat", "dog", "room"], { words: 8 }]);
});

test("the history is bounded by the bytes that only it holds, and keeps the latest step", async () => {
  // The memory is never touched, so it is never really taken.
  const large = (id, share) => entry(id, "scene", { positions: new Uint8Array(share * HISTORY_BYTES) });
  const first = large("first", 0.6);
  await act(() => addClouds([first, { ...first, id: "copy" }, large("second", 0.6), large("huge", 1.2)]));
  await act(() => removeClouds(["first"]));
  await act(() => removeClouds(["copy"]));
  expect(steps()).toHaveLength(3);
  await act(() => removeClouds(["second"]));
  expect(steps()).toEqual(["Remove second"]);
  await act(() => removeClouds(["huge"]));
  await act(undo);
  expect([ids().at(-1), steps()]).toEqual(["huge", []]);
  for (let step = 0; step <= MOST_STEPS; step++) await act(() => addClouds([entry(`small ${step}`)]));
  expect(steps()).toHaveLength(MOST_STEPS);
});

test("any run of edits, looks, undos and redos agrees with a plain list of states", async () => {
  const state = () => now().clouds.map(({ id, role }) => `${id} ${role}`);
  const move = fc.tuple(fc.constantFrom("add", "remove", "role", "look", "undo", "undo", "redo"), fc.nat());
  let added = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(move, { maxLength: 30, size: "max" }), async (moves) => {
      forgetHistory();
      let [states, at] = [[state()], 0];
      for (const [kind, number] of moves) {
        const { id, role } = now().clouds[number % now().clouds.length] ?? {};
        const edit = {
          add: () => addClouds([entry(`cloud ${added++}`)]),
          remove: id && (() => removeClouds([id])),
          role: id && (() => updateClouds([id], { role: role === "scene" ? "training" : "scene" })),
        }[kind];
        await act(edit ?? { undo, redo }[kind] ?? (() => showOnly([id])));
        if (edit) states = [...states.slice(0, ++at), state()];
        else if (kind === "undo") at = Math.max(0, at - 1);
        else if (kind === "redo") at = Math.min(states.length - 1, at + 1);
        expect([state(), steps().length]).toEqual([states[at], at]);
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});
