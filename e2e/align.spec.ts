import { expect } from "@playwright/test";
import { centroidOf, createCloud, distance, fileCoordinates } from "../src/core/cloud/cloud.ts";
import { transformPoint } from "../src/core/cloud/pose.ts";
import { compose, IDENTITY, invert, poseDifference, rotation, translation } from "../src/core/cloud/rigid.ts";
import { readCloud } from "../src/core/formats/formats.ts";
import { formatPose, poseFromText } from "../src/core/formats/pose-file.ts";
import { generateNoise, generatePlane } from "../src/core/synthetic/backgrounds.ts";
import { generateShape } from "../src/core/synthetic/shapes.ts";
import { saveMoved, test } from "./align-app.ts";
import { saveCloud, saveFile } from "./files.ts";

const ORANGE = [230, 159, 0];
const BLUE = [86, 180, 233];
const UTM = translation([701362, 4485513, 250]);
const elephant = (seed = 1) => generateShape("elephant", { seed, points: 5000 });
const read = ({ name, bytes }) => readCloud(name, new Blob([bytes]));

test("the example ends in a result that can be replayed and measured, apart from Detect", async ({ align, page }) => {
  await expect(align.button("Align")).toHaveAccessibleDescription("Add two scans first.");
  await align.expectAccessible();
  await page.getByRole("tab", { name: "Detect" }).click();
  await page.getByRole("button", { name: "Try an example: align" }).click();
  await expect(align.heading).toContainText("Aligned");
  await expect(align.results).toContainText(/True error0\.\d\d°/);
  await expect(page.locator(".primary")).toHaveText("Align");
  await align.idle();
  const after = await align.picture();
  expect(Math.min(...(await align.countPixels(after, ORANGE, BLUE)))).toBeGreaterThan(2000);

  await page.getByRole("slider", { name: "Before and after" }).press("Home");
  await expect(align.legend("Before aligning")).toBeVisible();
  await align.button("Replay the steps").click();
  await expect(align.legend("On the way")).toBeVisible();
  await expect(align.legend("Aligned")).toBeVisible();
  expect((await align.picture()).equals(after)).toBe(true);

  await align.checkbox("Heat map").check();
  const legend = align.legend("Distance to the target");
  const range = await legend.getAttribute("aria-label");
  await page.getByRole("slider", { name: "Distance range" }).press("ArrowLeft");
  await expect(legend).not.toHaveAccessibleName(range);
  await expect(await align.clickSomePoint()).toContainText(/it is [\d.]+ from the target/);
  await align.checkbox("Matches").check();
  await expect(align.legend("Matches")).toHaveAccessibleName(/[1-9]\d* agree with the pose/);

  await align.fold("Options").click();
  await expect(page.getByRole("spinbutton", { name: "Voxel" })).toHaveAttribute("placeholder", /^Auto: 0\.\d/);
  await align.checkbox("Refine").check();
  await expect(align.results).toContainText("This result is from other options");
  await align.expectAccessible();
  await align.checkbox("Refine").uncheck();
  await expect(align.results).not.toContainText("other options");

  await page.getByRole("tab", { name: "Detect" }).click();
  await expect(align.results).toHaveCount(0);
  await expect(align.legend("")).toHaveCount(0);
});

test("a survey's matrix and exports are in file coordinates, and bad input loses nothing", async ({ align, page }) => {
  const cloud = elephant();
  const sourceFromCloud = compose(translation([3, -2, 1]), rotation([1, 2, -0.5]));
  const truth = compose(UTM, invert(sourceFromCloud));
  const center = transformPoint(sourceFromCloud, centroidOf(cloud.positions));
  const expectTruth = (pose) =>
    expect(poseDifference(pose, truth, center)).toEqual({
      degrees: expect.closeTo(0, 0),
      distance: expect.closeTo(0, 2),
    });
  await align.drop(
    await saveMoved("a-target.pcd", cloud, UTM),
    await saveMoved("<b>&amp;.pcd", cloud, sourceFromCloud),
  );
  await expect(align.chosen("Source")).toHaveText("<b>&amp;.pcd");
  await expect(align.legend("Before aligning (far apart")).toBeVisible();
  expect(Math.min(...(await align.countPixels(await align.picture(), ORANGE, BLUE)))).toBeGreaterThan(500);
  await align.run("Align", "Aligned");
  const pose = await align.savedPose();
  expectTruth(pose);

  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await align.button("Invert the matrix").click();
  await expect(page.getByRole("table", { name: "Target to source" })).toBeVisible();
  await align.button("Copy the matrix").click();
  await expect(align.button("Copied")).toBeVisible();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expectTruth(invert(poseFromText("clipboard", copied)));
  await align.button("Invert the matrix").click();

  const moved = await read(await align.export("Moved source"));
  expect(distance(centroidOf(fileCoordinates(moved)), transformPoint(truth, center))).toBeLessThan(0.005);
  expect((await read(await align.export("Both merged"))).count).toBe(2 * cloud.count);

  await align.button("Load…").click();
  await align.paste("1 2 3", "Use as pose");
  await expect(page.getByRole("alert")).toContainText("It has 3 numbers");
  await align.expectAccessible();
  await align.paste(formatPose(truth), "Use as true pose");
  await expect(align.results).toContainText("True error");
  await align.drop(
    await saveFile("double.txt", "2 0 0 0\n0 2 0 0\n0 0 2 0\n0 0 0 1"),
    await saveFile("cut.pcd", "# .PCD"),
  );
  await expect(page.getByRole("alert")).toContainText(/cut\.pcd: .*double\.txt: The matrix .*scale/);
  await align.button("Dismiss").click();
  expect(await align.savedPose()).toEqual(pose);

  await align.drop(await saveFile("wrong.txt", formatPose(IDENTITY)));
  await expect(align.heading).toContainText("Failed Given matrix");
  await expect(page.getByText("This matrix does not align the scans")).toBeVisible();
  await align.button("Load…").click();
  await align.checkbox("Invert it: it takes the target to the source").check();
  await align.paste(copied, "Use as pose");
  await expect(align.heading).toContainText("Aligned Given matrix");

  await align.chooseFromMenu("Apply to…", "<b>");
  await expect(align.listed("Scans").last()).toContainText("<b>&amp;-moved");
  await align.run("Swap source and target", "Aligned Inverse");
  expectTruth(invert(await align.savedPose()));
  await align.chooseFromMenu("Actions for a-target.pcd", "Remove");
  await expect(page.getByRole("table")).toHaveCount(0);
  await expect(align.results).toContainText("Not aligned yet");
});

test("picked points and the handles each start ICP", async ({ align, page }) => {
  // The two views show the same picture, so the same pixel is the same point.
  const cloud = generateNoise({ size: 1, points: 6000, seed: 1 });
  await align.drop(await saveCloud("source.pcd", cloud), await saveMoved("target.pcd", cloud, UTM));
  const errorOfResult = async () => poseDifference(await align.savedPose(), UTM, centroidOf(cloud.positions));
  await align.run("Pick points", "3 more pairs needed");
  const pick = async (x, y, sides = ["Source", "Target"]) => {
    for (const side of sides) await align.pane(side).click({ position: { x, y } });
  };
  await pick(130, 170);
  await pick(230, 180);
  await pick(180, 260, ["Source"]);
  await pick(150, 150, ["Target"]);
  await expect(align.rows("Point pairs").last().getByRole("gridcell").nth(2)).toHaveText(/^0\.0?[1-9]/);
  await align.button("Remove pair 3").click();
  await expect(align.heading).toContainText("1 more pair needed");
  await pick(180, 260);
  await align.pane("Source").dblclick({ position: { x: 200, y: 220 } });
  await expect(align.rows("Point pairs")).toHaveCount(3);
  await expect(align.button("Use as it is")).toBeVisible();
  await align.expectAccessible();
  await align.run("Use as it is", "Picked points");
  expect((await errorOfResult()).distance).toBeLessThan(0.02);

  await align.run("Move", "Move the source");
  await page.getByRole("radio", { name: "Turn" }).click();
  await expect(async () =>
    expect((await align.countPixels(await align.picture(), [31, 181, 139]))[0]).toBeGreaterThan(400),
  ).toPass();
  await align.dragFromMiddle(align.view, 8, 0);
  await page.getByRole("radio", { name: "Fine" }).click();
  await align.button("Shift along +X").press("Enter");
  await align.expectAccessible();
  await align.run("Use as it is", "Moved by hand");
  const byHand = await errorOfResult();
  expect(byHand.degrees).toBeGreaterThan(1);
  expect(byHand.distance).toBeCloseTo(0.005, 3);
  await align.run("Refine with ICP", "Generalised ICP");
  expect((await errorOfResult()).degrees).toBeLessThan(0.5);

  await align.run("Move", "Move the source");
  await expect(align.heading).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(align.heading).toContainText("Generalised ICP");
  await expect(align.heading).toBeFocused();
});

test("methods are compared on a test pair in linked views, and a row becomes the result", async ({ align, page }) => {
  await align.drop(await saveCloud("elephant.pcd", elephant()));
  await expect(align.button("Align")).toHaveAccessibleDescription("Add a second scan first.");
  await align.fold("Make a test pair").click();
  await page.getByRole("spinbutton", { name: "Rotation" }).fill("170");
  await align.button("Make the pair").click();
  await expect(align.chosen("Target")).toHaveText("elephant-target");
  await align.fold("Methods to compare").click();
  for (const name of ["ICP, point to point", "Generalised ICP", "Go-ICP", "DCP-v1", "DCP-v2", "PointNetLK"]) {
    await align.checkbox(name).uncheck();
  }
  await align.button("Use the dark theme").click();
  await align.run("Compare", "3 methods compared");
  await expect(align.rows("Methods").first()).toContainText(/Aligned\d.*s\d+% \/ \d+%.*0\.\d\d°/);
  await expect(align.rows("Methods").nth(1)).toContainText(/(Failed|Uncertain).*1\d\d\.\d°/);
  await align.expectAccessible();

  const lastView = () => align.pane("Fast Global Registration").screenshot();
  const before = await lastView();
  await align.dragFromMiddle(align.pane("Automatic"), 40, 20);
  expect((await lastView()).equals(before)).toBe(false);

  await align.run("Use Automatic", "Aligned Automatic");
  await page.getByRole("radio", { name: "Comparison" }).click();
  await expect(align.rows("Methods")).toHaveCount(3);
});

test("doubt and failure are said and drawn, and Cancel keeps the last result", async ({ align, page }) => {
  const save = (name, cloud) => saveCloud(`${name}.pcd`, cloud);
  const [floor, otherFloor] = [1, 2].map((seed) => generatePlane({ size: 2, points: 3000, seed }));
  await align.drop(await save("floor-1", floor), await save("floor-2", otherFloor));
  await align.run("Align", "Uncertain");
  await expect(align.results).toContainText(/can slide .*turn about Z/);
  await expect(page.getByRole("img", { name: "Marker: Can slide along" })).toHaveCount(2);

  // An animal and its copy, turned half way round, fit themselves in two ways.
  const half = elephant().positions.map((value, at) => (at % 3 === 1 ? value + 1 : value));
  const twins = createCloud(
    "",
    Float32Array.from([...half, ...half.map((value, at) => (at % 3 < 2 ? -value : value))]),
  );
  await align.drop(await save("twins-1", twins), await saveMoved("twins-2.pcd", twins, rotation([0.3, 0.2, 1])));
  await expect(align.chosen("Source")).toHaveText("twins-1.pcd");
  await align.run("Align", "Uncertain");
  const first = await align.savedPose();
  await align.checkbox("View it").check();
  await expect(align.legend("The other pose")).toBeVisible();
  await align.run("Take it", "Uncertain The other pose");
  expect(poseDifference(await align.savedPose(), first, [0, 0, 0]).degrees).toBeGreaterThan(175);

  await align.drop(
    await save("unrelated-1", generateShape("elephant", { seed: 1, points: 3000 })),
    await save("unrelated-2", generateShape("chair", { seed: 1, points: 3000 })),
  );
  await expect(align.chosen("Source")).toHaveText("unrelated-1.pcd");
  await align.run("Align", "Failed");
  await expect(align.legend("Failed: not aligned")).toBeVisible();
  expect((await align.export("Moved source as PCD (not aligned)")).name).toBe("unrelated-1-moved.pcd");

  await align.fold("Options").click();
  await page.getByRole("combobox", { name: "Method" }).selectOption("go-icp");
  // Untrimmed, no pose of unrelated shapes is good enough, so the search lasts until it is cancelled.
  await page.getByRole("spinbutton", { name: "Go-ICP trimming" }).fill("0");
  await align.button("Align").click();
  await expect(page.getByText(/best .* lower bound/)).toBeVisible();
  await expect(align.legend("Aligning")).toBeVisible();
  await align.button("Cancel").click();
  await expect(align.legend("Failed: not aligned")).toBeVisible();
  await expect(page.getByRole("meter")).toHaveCount(0);
});

test("many scans merge, with a verdict each, their links and one cloud", async ({ align, page }) => {
  const cloud = elephant();
  const poses = [UTM, rotation([0, 1, 1]), compose(translation([5, 0, 0]), rotation([2, 0, 1]))];
  const files = await Promise.all(poses.map((pose, index) => saveMoved(`scan-${index}.pcd`, cloud, pose)));
  await align.drop(...files, await saveCloud("stranger.pcd", generateShape("chair", { seed: 1, points: 3000 })));
  await align.run("Merge", "3 of 4 scans aligned");
  await expect(align.rows("Scans of the merge").last()).toContainText(/stranger\.pcdFailed\w+ /);
  await align.expectAccessible();

  const merged = await read(await align.export("Merged cloud"));
  expect(merged.count).toBe(3 * cloud.count);
  expect(distance(centroidOf(fileCoordinates(merged)), transformPoint(UTM, centroidOf(cloud.positions)))).toBeLessThan(
    0.005,
  );

  await page.getByRole("radio", { name: /\d links/ }).click();
  await align
    .rows("Links")
    .filter({ hasText: /Used.*°/ })
    .first()
    .click();
  await expect(align.legend("3 of 4 scans placed")).toHaveAccessibleName(/placed, scan-\d\.pcd, scan-\d\.pcd$/);

  await align.chooseFromMenu("Actions for scan-2.pcd", "Remove");
  await expect(align.results).toContainText("Removed since this merge, and left out of its export: scan-2.pcd");
  await expect(page.locator(".primary")).toHaveText("Merge");
});
