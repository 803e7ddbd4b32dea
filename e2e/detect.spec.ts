import { join } from "node:path";
import { expect } from "@playwright/test";
import { distance } from "../src/core/cloud/cloud.ts";
import { generatePlane } from "../src/core/synthetic/backgrounds.ts";
import { test } from "./app.ts";
import { saveCloud, saveExamples, saveScene } from "./files.ts";

const DATA = process.env.POINTSIGHT_DATA;
/** The light theme's colour for a peak's supporting points. */
const SUPPORT_BLUE = [0, 114, 214];

test("the example ends in a visible result, and each screen is accessible in both themes", async ({ app, page }) => {
  await expect(app.button("Train")).toBeDisabled();
  await expect(app.button("Train")).toHaveAccessibleDescription(/Add examples/);
  await app.expectAccessible();

  await page.getByRole("button", { name: "Try an example: find objects" }).click();
  await expect(app.results).toContainText("4 objects found");
  for (const name of ["horse", "dog", "giraffe", "elephant"]) {
    await expect(page.getByRole("button", { name: `Marker: ${name}` })).toBeVisible();
  }
  const jobs = await page.evaluate(() => performance.getEntriesByType("measure").map((m) => [m.name, m.detail.ms > 0]));
  expect(jobs).toEqual(
    expect.arrayContaining([
      ["job:train", true],
      ["job:detect", true],
    ]),
  );

  await app.peakRows.first().click();
  await app.view.press("Enter");
  await expect(page.getByRole("region", { name: "Point" })).toBeVisible();
  await page.getByText("Training options").click();
  await app.expectAccessible();
  await app.button("Use the dark theme").click();
  await app.view.hover();
  await expect(page.getByRole("tooltip")).toHaveCount(0);
  await app.expectAccessible();

  // The user's own clouds take the example's place.
  await app.drop(...(await saveExamples(undefined, 500)));
  await expect(app.listed("Training examples")).toHaveCount(6);
  await expect(app.listed("Models")).toHaveCount(0);

  await app.startAgain();
  await expect(page.getByRole("heading", { name: "Drop point clouds here" })).toBeVisible();
});

test("the tutorial's clouds: drop, train, drop, click a class", async ({ app, page }) => {
  test.skip(!DATA, "POINTSIGHT_DATA does not name the data folder");
  const classes = ["cat", "horse", "lioness", "michael", "wolf"];
  await app.trainOn(...classes.map((name) => join(DATA, "ism", `ism_train_${name}.pcd`)));
  await expect(app.listed("Models")).toContainText(classes.join(", "));

  await app.search(join(DATA, "ism", "ism_test_cat.pcd"));
  await app.pick("cat");
  await expect(app.legend("Vote strength: cat")).toBeVisible();
  await expect(app.markers).toHaveAccessibleName(/^Marker: cat [\d.]+$/);
  await expect(app.peakRows.first()).toContainText(/cat.*Found/);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("generated files: the centre is found, and table, markers and points are linked", async ({ app, page }) => {
  const scene = await saveScene();
  await app.trainOn(...(await saveExamples()));
  await expect(page.getByRole("img", { name: "giraffe", exact: true })).toHaveCount(2);
  await app.search(scene.path);
  await expect(page.getByRole("img", { name: "giraffe", exact: true })).toHaveCount(0);
  const [best] = await app.detections();
  expect(best.class).toBe("giraffe");
  expect(distance(best.center, scene.center)).toBeLessThan(0.2);

  await test.step("a class that is not there still shows its best peak", async () => {
    await app.pick("elephant");
    await expect(app.legend("Vote strength: elephant")).toBeVisible();
    await expect(app.markers).toHaveAccessibleName(/elephant .*(below threshold|outvoted)/);
  });

  await test.step("a marker selects its row and lights its points", async () => {
    await app.pick("giraffe");
    expect(await app.countPixels(await app.picture(), SUPPORT_BLUE)).toEqual([0]);
    await app.markers.click();
    await app.pick("Points");
    await expect(app.peakRows.first()).toHaveAttribute("aria-selected", "true");
    expect((await app.countPixels(await app.picture(), SUPPORT_BLUE))[0]).toBeGreaterThan(20);
  });

  await test.step("the keyboard selects a row, and with it a marker", async () => {
    await app.peakRows.first().focus();
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await expect(app.peakRows.nth(1)).toHaveAttribute("aria-selected", "true");
    await expect(app.markers).toHaveAccessibleName(/elephant|horse/);
    await expect(app.markers).toHaveAttribute("aria-pressed", "true");
    await page.keyboard.press("Escape");
    await expect(app.markers).toHaveAttribute("aria-pressed", "false");
  });

  await test.step("the plot's slider hides weak votes", async () => {
    await app.pick("giraffe");
    const before = await app.picture();
    await page.getByRole("slider", { name: "Hide votes weaker than" }).press("End");
    await expect(app.results).toContainText("0 votes");
    expect((await app.picture()).equals(before)).toBe(false);
  });

  await test.step("a point shows the file's own values, its descriptor and its votes", async () => {
    const inspector = await app.clickSomePoint();
    const [x, y, z, serial] = (await inspector.getByRole("definition").allTextContents()).map(Number);
    expect([x, y, z]).toEqual([...scene.coordinates.subarray(3 * serial, 3 * serial + 3)]);
    await expect(inspector.getByRole("img", { name: "Descriptor" })).toBeVisible();
    await expect(inspector).toContainText(/\d+ votes?/);
  });

  await test.step("a cloud that has not been searched is searched for its point", async () => {
    await app.button("horse_1.pcd").click();
    const inspector = await app.clickSomePoint();
    await expect(inspector).toContainText("horse_1.pcd");
    await expect(inspector.getByRole("img", { name: "Descriptor" })).toBeVisible();
    await expect(app.results).toContainText("savanna.pcd");
  });

  await test.step("a plane gives nothing, with the reason", async () => {
    await app.search(await saveCloud("floor.pcd", generatePlane({ size: 2, points: 5000, seed: 1 })));
    await expect(app.results.getByRole("heading")).toContainText("Nothing found");
    await expect(app.results.locator(".results-reason")).toHaveText(/\w+ \w+ \w+/);
    await expect(app.markers).toHaveCount(0);
  });
});

test("editing a class or an option makes the model out of date, until it is trained again", async ({ app, page }) => {
  const scene = await saveScene("scene.pcd");
  await app.trainOn(...(await saveExamples()), scene.path);
  await expect(app.peakRows.first()).toContainText("giraffe");

  const name = "<img src=x onerror=alert(1)>";
  for (const file of ["giraffe_1.pcd", "giraffe_2.pcd"]) {
    await page.getByLabel(`Class of ${file}`).fill(name);
    await page.keyboard.press("Enter");
  }
  await expect(page.getByText("The examples have changed since Model was trained")).toBeVisible();
  await expect(page.locator(".primary")).toHaveText("Train");
  await app.button("Train").click();
  await expect(app.peakRows.first()).toContainText(name);
  await expect(page.getByText("have changed since")).toHaveCount(0);

  await page.getByRole("radio", { name: "Model", exact: true }).check();
  await expect(app.peakRows.first()).toContainText("giraffe");
  await page.getByRole("radio", { name: "Model 2" }).check();

  await page.getByText("Training options").click();
  const voxel = page.getByRole("spinbutton", { name: "Voxel" });
  await expect(voxel).toHaveAttribute("placeholder", /^Auto: 0\.0*[1-9]/);
  await voxel.pressSequentially("0.05");
  await expect(voxel).toHaveValue("0.05");
  await expect(page.getByText("The options have changed since Model 2 was trained")).toBeVisible();
  await app.button("Reset to automatic").click();
  await expect(page.getByText("have changed since")).toHaveCount(0);

  await page.getByText("Search options").click();
  await page.getByRole("spinbutton", { name: "Threshold" }).fill("1");
  await expect(app.peakRows.first()).toContainText("Below threshold");
  await page.getByRole("spinbutton", { name: "Threshold" }).fill("0.005");
  await expect(app.results).toContainText("This result is from other search options");
  await expect(page.locator(".primary")).toHaveText("Find objects");
  await app.button("Find objects").click();
  await expect(app.results).not.toContainText("This result is from");

  await app.chooseFromMenu("Actions for horse_1.pcd", "Use as scene");
  await expect(app.results).toContainText("horse_1.pcd");
  await app.chooseFromMenu("Actions for horse_1.pcd", "Remove");
  await expect(app.listed("Scenes")).toHaveCount(1);
  await expect(app.results).toContainText("scene.pcd");
});
