import { expect } from "@playwright/test";
import { createCloud, distance, fileCoordinates } from "../src/core/cloud/cloud.ts";
import { animal, centerOf, PCL_LENGTHS, pclText, trainAsPcl } from "../test/pcl-model.ts";
import { test } from "./app.ts";
import { saveCloud, saveFile } from "./files.ts";

const MARKUP = "<img src=x onerror=alert(1)>";

async function fillLengths(dialog) {
  await dialog.getByLabel("Sampling size").fill(String(PCL_LENGTHS.voxel).replace(".", ","));
  await dialog.getByLabel("Normal radius").fill(String(PCL_LENGTHS.normalRadius));
  await dialog.getByLabel("Feature radius").fill(String(PCL_LENGTHS.featureRadius));
}

test("PCL's model asks for its lengths, then searches and is saved like any other", async ({ app, page }) => {
  const text = pclText(await trainAsPcl());
  const model = await saveFile("trained_ism_model.txt", text);
  const dialog = page.getByRole("dialog", { name: "Import a model from PCL" });

  await app.drop(await saveFile("cut.txt", text.slice(0, 0.9 * text.length)));
  await expect(page.getByRole("alert")).toContainText("cut.txt: the PCL model is damaged: it is cut short");
  await app.button("Dismiss").click();

  await page.getByRole("tab", { name: "Align" }).click();
  await app.drop(model);
  await expect(dialog.getByLabel("Sampling size")).toBeFocused();
  await page.keyboard.press("Escape");
  await app.idle();
  await expect(page.getByRole("tab", { name: "Align" })).toHaveAttribute("aria-selected", "true");
  await expect(page.getByRole("heading", { name: "Drop point clouds here" })).toBeVisible();

  await app.drop(model);
  await dialog.getByLabel("Sampling size").press("Enter");
  await expect(dialog.getByLabel("Feature radius")).toHaveAccessibleDescription(/Enter a number above 0/);
  await app.expectAccessible();
  await dialog.getByRole("button", { name: "Fill in" }).click();
  await expect(dialog.getByLabel("Normal radius")).toHaveValue("25");
  await fillLengths(dialog);
  await dialog.getByLabel("Class names").fill("horse");
  await app.button("Import").click();
  await expect(dialog.getByLabel("Class names")).toHaveAccessibleDescription(/2 classes .* 1 name/);
  await dialog.getByLabel("Class names").fill(`=1+1, ${MARKUP}`);
  await page.keyboard.press("Enter");
  await expect(app.listed("Models")).toContainText(`=1+1, ${MARKUP}`);

  const giraffe = animal("giraffe");
  await app.search(await saveCloud("savanna.pcd", giraffe));
  await expect(app.peakRows.first()).toContainText(MARKUP);
  await expect(page.locator("img[src=x]")).toHaveCount(0);
  const detections = await app.detections();
  expect(detections).toMatchObject([{ class: MARKUP }]);
  expect(distance(detections[0].center, centerOf(giraffe))).toBeLessThan(0.12);
  await expect(await app.clickSomePoint()).toContainText(/visual word \d+.*FPFH/);

  const saved = await app.download(() => app.button("Save model").click());
  await app.drop(await saveFile("again.psmodel", saved.bytes));
  await expect(app.listed("Models")).toHaveCount(2);
  await app.idle();
  expect(await app.detections()).toEqual(detections);
});

test("many peaks are shown a page at a time", async ({ app, page }) => {
  const viewpoint = { position: [0, 0, 1e6], orientation: [1, 0, 0, 0] } as const;
  const horse = { ...animal("horse", 1, 300), viewpoint };
  const herd = Array.from({ length: 25 }, (_, copy) =>
    [...fileCoordinates(horse)].map((value, at) => value + [4 * (copy % 5), 4 * Math.floor(copy / 5), 0][at % 3]),
  );
  await app.drop(
    await saveFile("model.txt", pclText(await trainAsPcl([[horse]]))),
    await saveCloud("herd.pcd", createCloud("herd", Float64Array.from(herd.flat()), { viewpoint })),
  );
  await fillLengths(page.getByRole("dialog"));
  await app.button("Import").click();
  await expect(app.results).toContainText("25 objects found");
  await expect(app.peakRows).toHaveCount(10);
  await app.button("Weaker peaks").click();
  await expect(app.results).toContainText("11 to 20 of 25");
  await app.markers.first().press("Enter");
  await expect(app.results).toContainText("1 to 10 of 25");
  await expect(app.peakRows.first()).toHaveAttribute("aria-selected", "true");
});
