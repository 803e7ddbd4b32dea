import { expect, test, vi } from "vitest";

vi.stubGlobal("navigator", { userAgent: "" });
const { matchingCommands } = await import("./matching.ts");

const commands = [
  { group: "Detect", label: "Add training examples" },
  { group: "View", label: "Colour by", detail: "Height" },
  { group: "Detect", label: "Train" },
  { group: "Detect", label: "Export detections", missing: "Search a scene first." },
  { group: "Detect", label: "Save model" },
];

test.each([
  ["", ["Add training examples", "Train", "Export detections", "Save model", "Colour by"]],
  [" TRAIN", ["Train", "Add training examples"]],
  ["height color", ["Colour by"]],
  ["detect save", ["Save model"]],
  ["ex", ["Add training examples", "Export detections"]],
  ["zebra", []],
])("%j finds %j", (query, labels) => {
  expect(matchingCommands(commands, query).map(({ label }) => label)).toEqual(labels);
});
