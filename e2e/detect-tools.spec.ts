import { expect } from "@playwright/test";
import { centroidOf, distance, fileCoordinates } from "../src/core/cloud/cloud.ts";
import { transformCloud, transformPoint } from "../src/core/cloud/pose.ts";
import { readCloud } from "../src/core/formats/formats.ts";
import { poseFromText } from "../src/core/formats/pose-file.ts";
import { generatePlane } from "../src/core/synthetic/backgrounds.ts";
import { joinClouds } from "../src/core/synthetic/perturb.ts";
import { standingAt } from "../src/core/synthetic/scene.ts";
import { generateShape } from "../src/core/synthetic/shapes.ts";
import { test } from "./app.ts";
import { saveCloud } from "./files.ts";

/** Of the light theme. */
const [POSED, AGAINST, IN_FAVOUR, GIRAFFE] = [
  [208, 16, 124],
  [31, 95, 214],
  [217, 87, 0],
  [230, 159, 0],
];
const POINTS = 1200;

const shape = (name, seed) => generateShape(name, { seed, points: POINTS });
const saveShapes = (...seeds) =>
  Promise.all(
    ["giraffe", "elephant"].flatMap((name) => seeds.map((seed) => saveCloud(`${name}_${seed}.pcd`, shape(name, seed)))),
  );
const rowsOf = ({ bytes }) =>
  bytes
    .toString()
    .trim()
    .split("\r\n")
    .map((row) => row.split(","));

test("a detection's box, points and pose; the threshold; slices and signed votes of both methods", async ({
  app,
  page,
}) => {
  const truth = standingAt([40, -7, 2], 1);
  const giraffe = transformCloud(shape("giraffe", 1), truth);
  const center = centroidOf(fileCoordinates(giraffe));
  await app.trainOn(...(await saveShapes(1)), await saveCloud("scene.pcd", giraffe));
  await expect(app.results).toContainText("1 object found");
  const count = async (color) => (await app.countPixels(await app.picture(), color))[0];

  await test.step("the threshold acts at once on table, boxes and exports, and is no edit", async () => {
    await app.pick("None");
    expect(await count(GIRAFFE)).toBeGreaterThan(500);
    await page.getByRole("slider", { name: "Threshold" }).press("End");
    await page.getByText("Search options").click();
    await expect(page.getByRole("spinbutton", { name: "Threshold" })).toHaveValue("1");
    // An exact copy may score 1.
    await page.getByRole("spinbutton", { name: "Threshold" }).fill("1.5");
    await expect(app.peakRows.first()).toContainText("Below threshold");
    expect(await count(GIRAFFE)).toBe(0);
    expect(await app.detections()).toEqual([]);
    await app.button("Reset the threshold").click();
    await expect(app.results).toContainText("1 object found");
    await expect(app.button("Undo: Training")).toBeVisible();
    expect(await app.runsOf("detect")).toBe(1);
  });

  await test.step("the posed example is drawn, and pose, box and points are exported", async () => {
    await app.peakRows.first().click();
    await expect(page.getByRole("table", { name: "Example to scene" })).toBeVisible();
    expect(await count(POSED)).toBeGreaterThan(200);
    const save = (item) => app.download(() => app.chooseFromMenu("Export this object", item));
    const pose = poseFromText("pose", (await save("Its pose")).bytes.toString());
    expect(distance(transformPoint(pose, [1, 0, 1]), transformPoint(truth, [1, 0, 1]))).toBeLessThan(0.05);
    const { name, bytes } = await save("Its points as a cloud");
    expect((await readCloud(name, new Blob([bytes]))).count).toBeGreaterThan(0.9 * POINTS);
    const [header, row] = rowsOf(await app.export("Detections as CSV"));
    const cells = (...names) => names.map((name) => Number(row[header.indexOf(name)]));
    expect(distance(cells("box_x", "box_y", "box_z"), center)).toBeLessThan(0.6);
    expect(cells("pose_14")[0]).toBeCloseTo(pose[0][3]);
    await app.chooseFromMenu("Export this object", "Its points to the list");
    await expect(app.listed("Scenes").last()).toContainText("scene-giraffe-1.pcd");
    await app.button("Show all objects").click();
  });

  await test.step("one action trains the other method and shows both", async () => {
    await expect(page.getByLabel("Object sizes")).toBeDisabled();
    await app.command("compare prism");
    for (const title of ["Implicit Shape Model", "PRISM"]) {
      await expect(page.getByRole("img", { name: `${title}: 1 found in` })).toBeVisible();
    }
    expect(await app.runsOf("train")).toBe(2);
    await app.pick("Slice");
    await expect(app.legend("Score: giraffe, 0 to")).toBeVisible();
    await expect(app.legend("Score: giraffe, −")).toBeVisible();
    await app.saved();
    await page.reload();
    await expect(app.legend("Score: giraffe, −")).toBeVisible();
    await app.expectAccessible();
    await app.button("Use PRISM").click();
  });

  await test.step("the slice follows its slider, and votes against have their own colour", async () => {
    await expect(app.legend("Score: giraffe, −")).toBeVisible();
    const atPeak = await count(IN_FAVOUR);
    await page.getByRole("slider", { name: "Position of the slice" }).press("Home");
    await expect.poll(() => count(IN_FAVOUR)).toBeLessThan(atPeak);
    await app.pick("For, against");
    await expect(app.legend("Votes: all classes")).toHaveAccessibleName(/For: \d+%, Against: [1-9]/);
    expect(await count(AGAINST)).toBeGreaterThan(0);
  });

  await page.getByText("Search options").click();
  await page.getByLabel("Object sizes").selectOption("Within 20%");
  await expect(page.getByRole("spinbutton", { name: "Smallest scale" })).toHaveValue("0.8");
  await expect(page.locator(".primary")).toHaveText("Find objects");
});

test("examples are cut out of a scene, and evaluated without being trained on", async ({ app, page }) => {
  const ground = generatePlane({ size: 5, points: 6000, seed: 1 });
  await app.drop(await saveCloud("scene.pcd", joinClouds("scene", [shape("elephant", 3), ground])));

  await test.step("a click boxes an object, and the example leaves out the ground", async () => {
    await app.button("Cut from a scene").click();
    await expect(app.button("Add example")).toHaveAccessibleDescription("Box an object first.");
    await expect(async () => {
      await app.view.press("Enter");
      await expect(page.getByRole("slider", { name: "+Z face" })).toBeVisible({ timeout: 2000 });
    }).toPass();
    for (const [axis, least, greatest] of [
      ["X", -2, 2],
      ["Y", -1, 1],
      ["Z", -1, 3],
    ]) {
      await page.getByLabel(`Least ${axis}`).fill(String(least));
      await page.getByLabel(`Greatest ${axis}`).fill(String(greatest));
    }
    await page.getByLabel("Class of the example").fill("elephant");
    await app.expectAccessible();
    await app.button("Add example").click();
    await expect(app.listed("Training examples")).toContainText(/scene-elephant.pcd.*1,[12]\d\d points/);
    await app.button("Done").click();
  });

  await test.step("an upright model with background finds it, and has not seen it as a test cloud", async () => {
    await expect(app.button("Evaluate")).toHaveAccessibleDescription(/two examples of a class/);
    await app.choose("Add files", await saveShapes(1, 2));
    await app.choose("Add background", await saveCloud("floor.pcd", ground));
    await expect(app.listed("Background")).toHaveCount(1);
    await app.chooseFromMenu("Actions for scene-elephant.pcd", "Use as test cloud");
    await page.getByRole("checkbox", { name: "Objects stand upright" }).check();
    await expect(page.getByLabel("Axis that objects stand along")).toHaveValue("z");
    await app.button("Train").click();
    await expect(app.results).toContainText("1 object found");
    await app.button("Evaluate").click();
    await expect(app.results).toContainText("100% right of 1");
    await expect(app.results).toContainText("trained on none of these");
  });

  await test.step("a cloud that was trained on is pointed out, and a cell shows its clouds", async () => {
    await app.choose("Add test files", await saveShapes(1));
    await expect(app.results).toContainText("Press Evaluate to renew");
    await app.button("Evaluate").click();
    await expect(app.results).toContainText("trained on 2 of these 3 clouds");
    await page.getByTitle("Show each elephant found as elephant").click();
    await expect(page.getByRole("img", { name: /\.pcd$/ })).toHaveCount(2);
    await expect(page.getByRole("img", { name: "Precision against recall" })).toBeVisible();
    await app.expectAccessible();
    expect(rowsOf(await app.export("Confusion matrix"))).toEqual([
      ["label", "elephant", "giraffe", "nothing found"],
      ["elephant", "2", "0", "0"],
      ["giraffe", "0", "1", "0"],
    ]);
  });
});
