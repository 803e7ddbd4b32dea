import { expect, test } from "vitest";
import { IDENTITY } from "../cloud/rigid.ts";
import { CELLS } from "../completion/types.ts";
import { checkContent } from "./check-content.ts";

const weights = { name: "w", network: "dcp", config: {}, tensors: {}, training: null };
const shape = { fileFromGrid: IDENTITY, probabilities: new Float32Array(CELLS), states: new Uint8Array(CELLS) };
const withWeights = (change) => ({
  workspace: { learning: { entries: [{ id: "a", weights: { ...weights, ...change } }] } },
});
const withSample = (change) => ({
  workspace: { completions: { samples: { className: "a", shapes: [{ ...shape, ...change }] } } },
});

test("a project's weights and shapes pass when whole", () => {
  for (const content of [withWeights({}), withSample({})]) expect(() => checkContent(content)).not.toThrow();
});

test.each([
  ["weights.config", withWeights({ config: null })],
  ["weights.training", withWeights({ training: { epochs: 3 } })],
  ["weights.tensors.a.values", withWeights({ tensors: { a: { shape: [1], values: [0] } } })],
  ["probabilities: it does not fill the grid", withSample({ probabilities: new Float32Array(8) })],
  ["trainingPanel.kind", { workspace: {}, trainingPanel: { kind: "other" } }],
])("a project is refused at %s", (place, content) => {
  expect(() => checkContent(content)).toThrow(place);
});
