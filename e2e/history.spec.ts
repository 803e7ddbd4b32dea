import { expect } from "@playwright/test";
import { test } from "./app.ts";
import { saveExamples, saveScene } from "./files.ts";

test("a removed cloud comes back with its result, and so does everything after Start again", async ({ app, page }) => {
  await expect(app.button("Undo")).toBeDisabled();
  await app.trainOn(...(await saveExamples()));
  await app.search((await saveScene()).path);
  const found = await app.results.textContent();

  await app.chooseFromMenu("Actions for savanna.pcd", "Remove");
  await expect(app.listed("Scenes")).toHaveCount(0);
  await app.button("Undo: Remove savanna.pcd").click();
  await expect(app.results).toHaveText(found);
  await expect(app.markers.first()).toBeVisible();
  await expect(page.getByText("Undone: Remove savanna.pcd")).toBeVisible();
  await app.expectAccessibleInBothThemes();

  // Looking about, and the search that inspecting a point needs, leave the step to redo.
  await app.button("giraffe_1.pcd").click();
  await app.clickSomePoint();
  await app.idle();
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await expect(app.listed("Scenes")).toHaveCount(0);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(app.results).toHaveText(found);

  await page.getByText("Search options").click();
  const threshold = page.getByRole("spinbutton", { name: "Threshold" });
  await threshold.pressSequentially("1");
  await app.startAgain();
  await expect(threshold).toHaveValue("");
  await app.button("Undo: Start again").click();
  await expect(app.listed("Training examples")).toHaveCount(6);
  await expect(threshold).toHaveValue("1");
  await threshold.press("ControlOrMeta+z");
  await expect(app.button("Undo: Opening files")).toBeVisible();
  await app.view.press("Control+y");
  await expect(app.emptyScreen).toBeVisible();
});

test("Undo stops running work, and brings back the example that files replaced", async ({ app, page }) => {
  await page.getByRole("button", { name: /find objects in a scene/ }).click();
  await expect(app.peakRows.first()).toBeVisible();
  await app.drop(...(await saveExamples(undefined, 10_000)));
  await expect(app.listed("Models")).toHaveCount(0);

  await page.getByText("Training options").click();
  await page.getByRole("spinbutton", { name: "Voxel" }).fill("0.005");
  await app.button("Train").click();
  await app.button("Undo: Training").click();
  await expect(page.getByText("Stopped: Training")).toBeVisible();
  await expect(app.listed("Training examples")).toHaveCount(6);

  await app.button("Undo: Opening files").click();
  await expect(app.peakRows.first()).toBeVisible();
  await app.button("Undo: Making the example").click();
  await expect(app.emptyScreen).toBeVisible();
});
