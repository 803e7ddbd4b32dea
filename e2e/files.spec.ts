import { dirname } from "node:path";
import { expect } from "@playwright/test";
import { createCloud, distance, findField, pointAt } from "../src/core/cloud/cloud.ts";
import { readCloud, writeCloud } from "../src/core/formats/formats.ts";
import { generateShape } from "../src/core/synthetic/shapes.ts";
import { test } from "./app.ts";
import { CLASSES, saveCloud, saveExamples, saveFile, saveScene } from "./files.ts";

test("a folder gives its classes, dropped or chosen, and its other files are passed over", async ({ app, page }) => {
  await saveExamples((name, pose) => `zoo/${name}/000${pose}.pcd`, 500);
  await saveFile("zoo/horse/._0001.pcd", "resource fork");
  await saveFile("zoo/.cache/old.pcd", "stale");
  const folder = dirname(await saveFile("zoo/README.txt", "Animals"));
  const expectExamples = async () => {
    await expect(app.listed("Training examples")).toHaveCount(6);
    const classes = await page.getByLabel("Class of").evaluateAll((inputs) => inputs.map(({ value }) => value));
    expect(classes).toEqual(CLASSES.flatMap((name) => [name, name]));
    await expect(page.getByRole("alert")).toHaveCount(0);
  };

  await app.drop(folder);
  await expectExamples();
  await app.chooseFromMenu("Actions for all training examples", "Remove all");
  await app.choose("Choose a folder", folder);
  await expectExamples();

  await app.drop(dirname(await saveFile("notes/todo.txt", "Scan more")));
  await expect(page.getByRole("alert")).toContainText("no point clouds");
});

test("results export as CSV, JSON, PCD and PNG, and a saved model gives the same again", async ({ app, page }) => {
  const scene = await saveScene();
  await app.trainOn(...(await saveExamples()));
  await app.search(scene.path);
  const detections = await app.detections();
  expect(detections).toMatchObject([{ class: "giraffe", center: expect.any(Array), score: expect.any(Number) }]);
  const [{ center }] = detections;

  const csv = await app.export("Detections as CSV");
  expect(csv.name).toBe("savanna-detections.csv");
  const [header, row, ...others] = csv.bytes.toString().trim().split(/\r?\n/);
  const cells = Object.fromEntries(header.split(",").map((name, column) => [name, row.split(",")[column]]));
  expect(others).toEqual([]);
  expect(cells).toMatchObject({ file: "savanna.pcd", class: "giraffe" });
  expect(distance([cells.x, cells.y, cells.z].map(Number), center)).toBeLessThan(1e-3);

  const pcd = await app.export("Votes as PCD");
  const votes = await readCloud(pcd.name, new Blob([pcd.bytes]));
  await expect(app.results).toContainText(`${votes.count.toLocaleString("en")} votes`);
  const strengths = findField(votes, "strength").values;
  const strongest = strengths.indexOf(strengths.reduce((a, b) => Math.max(a, b)));
  expect(distance(pointAt(votes, strongest), center)).toBeLessThan(0.2);

  const png = await app.export("Picture as PNG");
  const { width, height } = await app.view.boundingBox();
  expect([png.bytes.readUInt32BE(16), png.bytes.readUInt32BE(20)]).toEqual([width, height].map(Math.round));
  // With the votes hidden, only the marker and its label have the second class's orange.
  await page.getByRole("slider", { name: "Hide votes weaker than" }).press("End");
  expect((await app.countPixels(await app.picture(), [230, 159, 0]))[0]).toBeGreaterThan(100);

  const model = await app.download(() => app.button("Save model").click());
  await app.startAgain();
  await app.choose("Choose files", await saveFile(model.name, model.bytes));
  await expect(app.listed("Models")).toContainText(CLASSES.join(", "));
  await app.search(scene.path);
  expect(await app.detections()).toEqual(detections);
});

test("each bad file gets a message with its name and the cause, and changes nothing else", async ({ app, page }) => {
  await app.trainOn(...(await saveExamples()));
  await app.search((await saveScene()).path);
  const snapshot = async () => ({
    results: await app.results.textContent(),
    models: await app.listed("Models").allTextContents(),
    examples: await app.listed("Training examples").allTextContents(),
    marker: await app.markers.boundingBox(),
  });
  await expect(app.results).toContainText("Found");
  const before = await snapshot();

  const model = await app.download(() => app.button("Save model").click());
  const whole = new Uint8Array(await writeCloud("a.pcd", generateShape("dog", { seed: 1, points: 500 })).arrayBuffer());
  const cloudOf = (...values) => createCloud("", Float32Array.from(values));
  const cases = [
    [await saveFile("cut.pcd", whole.subarray(0, 2000)), /cut\.pcd: .*500 points/],
    [await saveFile("letter.pcd", "Dear colleague,\nhere is the scan.\n"), /letter\.pcd: .*PCD/],
    [await saveFile("photo.jpg", "JFIF"), /photo\.jpg: .*not supported/],
    [await saveFile("blank.pcd", ""), /blank\.pcd: .*empty/],
    [await saveCloud("none.pcd", cloudOf()), /none\.pcd: .*no points/],
    [await saveCloud("three.pcd", cloudOf(0, 0, 0, 1, 0, 0, 0, 1, 0)), /three\.pcd.*3 points/],
    [await saveCloud("same.pcd", cloudOf(...Array(900).fill(1))), /same\.pcd.*(same|identical|coincide|one place)/],
    [await saveFile(`cut-${model.name}`, model.bytes.subarray(0, -100)), /cut-Model.*(damaged|cut|truncated)/],
  ] as const;
  for (const [path, message] of cases) {
    await app.drop(path);
    await expect(page.getByRole("alert")).toContainText(message);
    await app.idle();
    await expect.poll(snapshot).toEqual(before);
    await app.button("Dismiss").click();
  }

  await test.step("a bad file does not stop the good ones, and a bad example does not replace the model", async () => {
    await app.choose("Add files", [cases[0][0], cases[5][0]]);
    await expect(app.listed("Training examples")).toHaveCount(7);
    await app.button("Train").click();
    await expect(page.getByRole("alert")).toContainText(cases[5][1]);
    expect(await app.listed("Models").allTextContents()).toEqual(before.models);
  });
});
