import { beforeEach, expect, test } from "vitest";
import { changeSinceTraining, isCurrent, trainingRecipe } from "./detect/staleness.ts";
import {
  activeModel,
  addClouds,
  addModel,
  changeWorkspace,
  removeClouds,
  removeModel,
  showOnly,
  updateClouds,
  useWorkspace,
} from "./workspace.ts";

const now = useWorkspace.getState;
const entry = (id, role) => ({ id, role, cloud: { name: id }, className: id, visible: false });
const visible = () => now().clouds.flatMap(({ id, visible }) => (visible ? [id] : []));

function trainAndSearch(options = {}) {
  addModel({
    name: "Model",
    model: { classes: [], settings: {} },
    training: { recipe: trainingRecipe(now(), options), ms: 1 },
  });
  changeWorkspace(() => ({
    searches: { room: { model: activeModel(now()), options: "{}", result: { leastThreshold: 0.02 } } },
  }));
}

beforeEach(() => {
  useWorkspace.setState(useWorkspace.getInitialState());
  addClouds([entry("cat", "training"), entry("room", "scene"), entry("dog", "training")]);
});

test("examples are shown together, without the scene", () => {
  expect(visible()).toEqual(["cat", "dog"]);
  expect(now().sceneId).toBe("room");
});

test("removing the visible scene drops its result and shows the examples", () => {
  trainAndSearch();
  showOnly(["room"]);
  removeClouds(["room"]);
  expect(now()).toMatchObject({ sceneId: null });
  expect(now().searches).toEqual({});
  expect(visible()).toEqual(["cat", "dog"]);
});

test("removing the model in use drops its results and falls back to the one before", () => {
  trainAndSearch();
  trainAndSearch();
  expect(now().models.map(({ name }) => name)).toEqual(["Model", "Model 2"]);
  removeModel(now().modelId);
  expect(activeModel(now()).name).toBe("Model");
  expect(now().searches).toEqual({});
});

test("a model is out of date when a class or an option changes, and not when a colour does", () => {
  const options = { train: { voxel: 1, words: 8 } };
  trainAndSearch(options);
  updateClouds(["cat"], { color: "#ff0000", visible: false });
  expect(changeSinceTraining(now(), { train: { words: 8, voxel: 1 } })).toBeNull();
  expect(changeSinceTraining(now(), {})).toBe("options");
  updateClouds(["cat"], { className: "lion" });
  expect(changeSinceTraining(now(), options)).toBe("examples");
});

test("a result is out of date under another model, or a threshold lower than it reaches", () => {
  trainAndSearch();
  expect(isCurrent(now().searches.room, now(), {})).toBe(true);
  expect(isCurrent(now().searches.room, now(), { detect: { threshold: 0.5, minScale: 0.5 } })).toBe(true);
  expect(isCurrent(now().searches.room, now(), { detect: { threshold: 0.01 } })).toBe(false);
  addModel({ name: "Other", model: { classes: [] } });
  expect(isCurrent(now().searches.room, now(), {})).toBe(false);
});
