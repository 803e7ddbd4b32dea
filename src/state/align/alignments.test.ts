import { beforeEach, expect, test } from "vitest";
import { addClouds, removeClouds, useWorkspace } from "../workspace.ts";
import { useDisplay } from "./display.ts";
import { activePair, changeAlignments, changePair } from "./pair.ts";

const add = (...names) => addClouds(names.map((name) => ({ id: name, cloud: { name }, role: "scene" })));
const chosen = () => [useWorkspace.getState().alignments.sourceId, useWorkspace.getState().alignments.targetId];

beforeEach(() => useWorkspace.setState(useWorkspace.getInitialState()));

test.each([
  [["a"], ["a", null]],
  [
    ["a", "b"],
    ["a", "b"],
  ],
  [
    ["Reference", "scan"],
    ["scan", "Reference"],
  ],
  [
    ["map", "moving"],
    ["moving", "map"],
  ],
  [
    ["a", "b", "c"],
    [null, null],
  ],
])("of %j, %j are chosen by themselves", (names, expected) => {
  add(...names);
  expect(chosen()).toEqual(expected);
});

test("a pair's work waits while another is chosen, and goes with either of its clouds", () => {
  add("a", "b");
  add("c", "d");
  changePair(activePair(), () => ({ truth: "known" }));
  changeAlignments(() => ({ sourceId: "c" }));
  expect(activePair().truth).toBeUndefined();
  changeAlignments(() => ({ sourceId: "a" }));
  expect(activePair().truth).toBe("known");

  const removed = activePair();
  removeClouds(["b"]);
  changePair(removed, () => ({ truth: "from a job that ended late" }));
  expect(chosen()).toEqual(["a", null]);
  expect(useWorkspace.getState().alignments.pairs).toEqual([]);
});

test("a merge lasts while two of its scans do", () => {
  add("a", "b", "c");
  changeAlignments(() => ({ merge: { inputs: ["a", "b", "c"].map((id) => ({ id })) } }));
  removeClouds(["a"]);
  expect(useWorkspace.getState().alignments.merge).not.toBeNull();
  removeClouds(["b"]);
  expect(useWorkspace.getState().alignments.merge).toBeNull();
});

test("a method's failure leaves the source at its start, and a failed pose of the user's is shown", () => {
  add("a", "b");
  const progressOf = (result) => {
    changePair(activePair(), () => ({ result: { steps: [], ...result } }));
    return useDisplay.getState().progress;
  };
  expect(progressOf({ verdict: "failed", run: {} })).toBe(0);
  expect(progressOf({ verdict: "uncertain", run: {} })).toBe(1);
  expect(progressOf({ verdict: "failed" })).toBe(1);
});
