import { expect } from "@playwright/test";
import { createCloud, distance, fileCoordinates, findField, pointAt } from "../src/core/cloud/cloud.ts";
import { readCloud } from "../src/core/formats/formats.ts";
import { generateCorpus } from "../src/core/synthetic/corpus.ts";
import { type App, test } from "./app.ts";
import { saveCloud } from "./files.ts";

const UTM = [701362.125, 4485513.375, 250];
const SIDE = 60;

const tool = (app: App, name: string) => app.page.getByRole("radio", { name, exact: true }).click();
const rows = (app: App) => app.page.getByRole("region", { name: "Clouds", exact: true }).getByRole("listitem");
const outcome = (app: App) => app.page.locator(".outcome");

/** Rolling ground, as a grid of points 0.1 apart at surveyed coordinates. */
async function openGround(app: App, name = "ground.pcd") {
  const serials = Uint32Array.from({ length: SIDE * SIDE }, (_, serial) => serial);
  const coordinates = [...serials].flatMap((serial) => {
    const [x, y] = [(serial % SIDE) / 10, Math.floor(serial / SIDE) / 10];
    return [x, y, 0.2 * Math.sin(x) * Math.cos(y)].map((value, axis) => Number((UTM[axis] + value).toFixed(3)));
  });
  const fields = [{ name: "serial", width: 1, values: serials }];
  const cloud = createCloud(name, Float64Array.from(coordinates), { fields });
  await app.page.getByRole("tab", { name: "Prepare" }).click();
  await app.drop(await saveCloud(name, cloud));
  await expect(rows(app)).toContainText(["3,600 points"]);
  await expect(app.view).toHaveAttribute("aria-busy", "false");
  return cloud;
}

async function exported(app: App) {
  await tool(app, "Export");
  const { name, bytes } = await app.download(() => app.button("Export").click());
  return readCloud(name, new Blob([bytes]));
}

async function middleOfView(app: App) {
  const { x, y, width, height } = await app.view.boundingBox();
  return [x + width / 2, y + height / 2];
}

test("the example ends in a cleaned scan, and Undo brings the strays back to preview", async ({ app, page }) => {
  await page.getByRole("button", { name: "Try an example: clean" }).click();
  await expect(outcome(app)).toContainText(/Removed 1,\d{3} outliers/);
  await expect(app.legend("Removed")).toBeVisible();
  const [, removed] = /Removed ([\d,]+)/.exec(await outcome(app).innerText());
  await app.idle();
  await app.expectAccessible();

  await page.keyboard.press("Control+z");
  await expect(outcome(app)).toHaveCount(0);
  await app.button("Preview").click();
  await expect(page.getByText(`${removed} points would go`)).toBeVisible();
  await expect(app.legend("Outliers")).toBeVisible();
});

test("a box and a lasso crop a survey, which keeps its digits and fields", async ({ app, page }) => {
  const ground = await openGround(app);
  await tool(app, "Crop");
  await expect(app.button("Crop")).toHaveAccessibleDescription(/Drag a face/);
  await page.getByLabel("Least Z").fill("250.2");
  await page.getByLabel("Greatest X").fill("701362.2");
  await app.button("Crop").click();
  await expect(page.getByRole("alert")).toContainText("ground.pcd has no points inside the box");
  await app.button("Reset the box").click();

  const handle = await page.getByRole("slider", { name: "+X face" }).boundingBox();
  const [x, y] = await middleOfView(app);
  await page.mouse.move(handle.x + 12, handle.y + 12);
  await page.mouse.down();
  await page.mouse.move(x, y, { steps: 2 });
  await page.mouse.up();
  expect(Math.abs(Number(await page.getByLabel("Greatest X").inputValue()) - UTM[0] - 3)).toBeLessThan(1);
  await page.getByLabel("Greatest X").fill("701365.025");
  await expect(page.getByText("Inside: 1,800 of 3,600 points.")).toBeVisible();
  await app.expectAccessible();
  await app.button("Crop").click();
  await expect(outcome(app)).toContainText("3,600 → 1,800 points");

  await tool(app, "Lasso");
  for (const [right, down] of [
    [-60, -60],
    [60, -60],
    [0, 60],
    [-60, -60],
  ])
    await page.mouse.click(x + right, y + down);
  await tool(app, "Split");
  await app.button("Split in two").click();
  await expect(rows(app)).toContainText(["ground.pcd", "ground-outside.pcd"]);
  await tool(app, "Merge");
  await app.button("Merge").click();
  await expect(rows(app)).toHaveText(["ground-merged.pcd1,800 points"]);

  const merged = await exported(app);
  const serials = [...findField(merged, "serial").values];
  expect(new Set(serials.filter((serial) => serial % SIDE < 30)).size).toBe(1800);
  expect([...fileCoordinates(merged)]).toEqual(serials.flatMap((serial) => pointAt(ground, serial)));
});

test("a renamed copy is moved, converted, thinned and given normals, and its original stays", async ({ app, page }) => {
  await openGround(app);
  await app.chooseFromMenu("Actions for ground.pcd", "Duplicate");
  await app.chooseFromMenu("Actions for ground-copy.pcd", "Rename…");
  await page.getByRole("textbox", { name: "Name" }).fill("<img onerror> 1.5");
  await page.keyboard.press("Enter");

  await tool(app, "Transform");
  await app.button("Centre on the origin").click();
  await app.button("Apply").click();
  await expect(outcome(app)).toContainText("Done: 3,600 points");
  await tool(app, "Units");
  await page.getByLabel("To", { exact: true }).selectOption("Millimetres");
  await expect(page.getByText(/^5900 × 5900 × \d+ mm$/)).toBeVisible();
  await app.button("Convert").click();
  await expect(outcome(app)).toContainText("from m to mm");
  await tool(app, "Thin");
  await page.getByLabel("Voxel size").fill("1");
  await app.button("Thin").click();
  await expect(page.getByRole("alert")).toContainText("no two points share a voxel of 1.");
  await page.getByLabel("Voxel size").fill("");
  await app.button("Thin").click();
  await expect(outcome(app)).toContainText("3,600 →");
  await tool(app, "Normals");
  await app.button("Compute normals").click();
  await expect(outcome(app)).toContainText("The radius was");
  await expect(rows(app)).toContainText(["ground.pcd3,600 points", "<img onerror> 1.5"]);

  const cloud = await exported(app);
  expect(cloud.fields.map(({ name }) => name)).toEqual(["serial", "normal_x", "normal_y", "normal_z", "curvature"]);
  expect(Math.max(...fileCoordinates(cloud))).toBeCloseTo(2900, -2.5);
  await app.chooseFromMenu("Actions for ground.pcd", "Export…");
  await page.getByRole("dialog").getByLabel("Format").selectOption("LAS");
  await app.expectAccessible();
  const { name, bytes } = await app.download(() =>
    page.getByRole("dialog").getByRole("button", { name: "Export" }).click(),
  );
  expect([name, (await readCloud(name, new Blob([bytes]))).count]).toEqual(["ground.las", 3600]);
});

test("clicked points are measured and inspected", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openGround(app);
  const [x, y] = await middleOfView(app);
  await tool(app, "Measure");
  await page.mouse.click(x - 80, y);
  await page.mouse.click(x + 80, y);
  await app.button("Copy").click();
  await expect(app.button("Copied")).toBeVisible();
  const [, row] = (await page.evaluate(() => navigator.clipboard.readText())).split("\n");
  const [length, dx, , , ...ends] = row.split("\t");
  expect(Number(length)).toBeCloseTo(distance(ends.slice(0, 3), ends.slice(3)), 7);
  expect(dx).toMatch(/^-?\d\.?\d?$/);
  await expect(page.getByRole("list", { name: "Distances" })).toContainText(length);
  await page.keyboard.press("Escape");
  await expect(app.button("Copied")).toHaveCount(0);

  await tool(app, "Inspect");
  await page.mouse.click(x, y);
  await expect(page.getByRole("img", { name: /^FPFH/ })).toBeVisible();
  await page.getByText("Radii and direction").click();
  await expect(page.getByLabel("Normal radius")).toHaveAttribute("placeholder", /^Auto: 0\.2/);
  await page.getByLabel("Normal radius").fill("0.01");
  await expect(page.getByText("A normal needs two neighbours")).toBeVisible();
  await page.getByRole("button", { name: /^Use a normal radius of 0\.2/ }).click();
  await expect(page.getByRole("img", { name: /^FPFH/ })).toBeVisible();
  await app.expectAccessible();
});

test("a scan loses its background, or falls into its objects, as the preview says", async ({ app, page }) => {
  const [scan] = generateCorpus({ seed: 1, classes: 2, scenes: 1, objects: 4, points: 30_000 });
  await page.getByRole("tab", { name: "Prepare" }).click();
  await app.drop(await saveCloud("room.pcd", scan));
  await expect(rows(app)).toHaveCount(1);
  await tool(app, "Background");
  await app.button("Preview").click();
  const [, staying] = /and ([\d,]+) stay/.exec(await page.getByText("points would go").innerText());
  await expect(app.legend("Preview")).toBeVisible();
  await app.button("Remove background").click();
  await expect(outcome(app)).toContainText(`→ ${staying} points`);
  const labels = findField(await exported(app), "label").values;
  expect(labels.filter((label) => label === 0).length).toBeLessThan(0.05 * labels.length);

  await page.keyboard.press("Control+z");
  await tool(app, "Objects");
  await app.button("Preview").click();
  await expect(page.getByText(/^4 objects\. [\d,]+ points would go/)).toBeVisible();
  await app.expectAccessible();
  await app.button("Split into objects").click();
  await expect(rows(app)).toContainText([1, 2, 3, 4].map((object) => `room-object-${object}.pcd`));
});
