import { dirname } from "node:path";
import { expect } from "@playwright/test";
import { unzipSync } from "fflate";
import { createCloud, findField } from "../src/core/cloud/cloud.ts";
import { readCloud } from "../src/core/formats/formats.ts";
import { generateCorpus } from "../src/core/synthetic/corpus.ts";
import { generateShape } from "../src/core/synthetic/shapes.ts";
import { type App, test } from "./app.ts";
import { saveCloud, saveFile } from "./files.ts";

const MARKUP = "<img src=x onerror=alert(1)>";

const heading = (app: App) => app.results.getByRole("heading", { level: 2 });
const sheet = (app: App, name: string) => app.page.getByRole("radiogroup", { name: "Results" }).getByText(name).click();
const column = (app: App, name: string) => app.page.getByRole("listbox", { name, exact: true });
const tiles = (app: App, name: string) => column(app, name).getByRole("option");
const openTab = (app: App) => app.page.getByRole("tab", { name: "Discover" }).click();

test("the example ends in five classes, which the view and every sheet show", async ({ app, page }) => {
  await page.getByRole("button", { name: "Try an example: discover" }).click();
  await expect(heading(app)).toContainText("15 objects in 5 classes");
  await expect(app.legend("Class, Class 1")).toBeVisible();
  await app.expectAccessibleInBothThemes();

  await tiles(app, "Class 2").first().click();
  const marker = page.getByRole("img", { name: /^Marker: Object \d+: Class 2/ });
  await expect(marker).toBeVisible();
  await expect(page.getByRole("list", { name: "Topic mixture" })).toContainText(/^Class 2\d+%/);
  await page.keyboard.press("Escape");
  await expect(marker).toHaveCount(0);

  const countColors = async () => {
    await expect(app.view).toHaveAttribute("aria-busy", "false");
    return app.countPixels(await app.picture(), [0xf3, 0xf4, 0xf7], [0x56, 0xb4, 0xe9]);
  };
  const [emptyBefore] = await countColors();
  await page.getByLabel("Background", { exact: true }).uncheck();
  const [empty, firstClass] = await countColors();
  expect(empty).toBeGreaterThan(emptyBefore);
  expect(firstClass).toBeGreaterThan(100);
  await page.getByLabel("Per-point topics").check();
  await expect(app.legend("Topic of each point")).toBeVisible();

  for (const [name, shows] of [
    ["Spin images", "most typical of each class"],
    ["Sampler", "Converged after"],
    ["Clustering", "sorted alike"],
    ["Labels", "LDA100.0%"],
  ]) {
    await sheet(app, name);
    await expect(app.results).toContainText(shows);
    await app.expectAccessible();
  }
});

test("class folders are sorted, corrected, kept, exported and made a detector", async ({ app, page }) => {
  const paths = await Promise.all(
    ["giraffe", "table"].flatMap((name) =>
      [1, 2, 3, 4].map((seed) =>
        saveCloud(`set/${name}/${name[0]}${seed}.pcd`, generateShape(name, { seed, points: 800 })),
      ),
    ),
  );
  await openTab(app);
  await app.drop(dirname(dirname(paths[0])));
  await expect(page.getByLabel("Each cloud is one object")).toBeChecked();
  await app.button("use its axis, Z").click();
  await app.button("Discover").click();
  await expect(heading(app)).toContainText("8 objects in 2 classes");
  await sheet(app, "Labels");
  await expect(page.getByRole("region", { name: "Accuracy" })).toContainText("LDA100.0%Clustering100.0%");
  await app.button("Use labels as names").click();

  await sheet(app, "Objects");
  await page.getByLabel("Name of class 1").fill(MARKUP);
  await page.keyboard.press("Enter");
  await tiles(app, MARKUP).first().dragTo(column(app, "table"));
  await expect(tiles(app, "table")).toHaveCount(5);
  await column(app, MARKUP).press("ArrowRight");
  await page.keyboard.press("Shift+ArrowRight");
  await expect(column(app, "table")).toBeFocused();
  await expect(heading(app)).toContainText("2 moved by you");
  await page.keyboard.press("ControlOrMeta+z");
  await app.saved();
  await page.reload();
  await expect(tiles(app, MARKUP)).toHaveCount(3);

  const table = (await app.download(() => app.button("Export CSV").click())).bytes.toString();
  expect(table.split(MARKUP)).toHaveLength(4);
  const files = unzipSync((await app.download(() => app.button("Export labelled clouds").click())).bytes);
  expect(Object.keys(files)).toHaveLength(8);
  const labelled = await readCloud("t4.pcd", new Blob([files["t4-labelled.pcd"]]));
  expect(findField(labelled, "topic").values[0]).toBe(1);

  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("option", { name: "Train a detector from the classes" }).click();
  await expect(app.listed("Models")).toContainText(`${MARKUP}, table`);
  await expect(heading(app)).toContainText("1 object found");
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});

test("classes are applied to other scans, as they are and from their file", async ({ app, page }) => {
  const scans = generateCorpus({ seed: 1, classes: 2, scenes: 2, objects: 8, points: 30_000 });
  const [first, second] = await Promise.all(scans.map((scan) => saveCloud(`${scan.name}.pcd`, scan)));
  await openTab(app);
  await app.drop(first);
  await page.getByLabel("Classes", { exact: true }).fill("9");
  await app.button("Discover").click();
  await expect(page.getByRole("alert")).toContainText("only 4 objects, too few for 9 classes");
  await page.getByLabel("Classes", { exact: true }).fill("2");
  await app.button("Discover").click();
  await page.getByLabel("Name of class 2").fill("second");
  const saved = await app.download(() => app.button("Save classes").click());
  expect(saved.name).toBe("scan-1.psclasses");

  await app.drop(second);
  await expect(page.getByText("The ticked scans have changed")).toBeVisible();
  await app.button("Apply these classes").click();
  await expect(heading(app)).toContainText("8 objects in 2 classes");
  await expect(tiles(app, "second")).toHaveCount(4);
  await page.getByLabel("Show", { exact: true }).selectOption("scan-1.pcd");
  await expect(app.listed("Scans").first()).toHaveAttribute("aria-current", "true");

  await app.startAgain();
  await page.getByRole("tab", { name: "Detect" }).click();
  await app.drop(await saveFile("renamed.json", saved.bytes), second);
  await expect(heading(app)).toContainText("4 objects in 2 classes");
  await expect(column(app, "second")).toBeVisible();

  const floor = Float64Array.from(
    { length: 3 * 2500 },
    (_, at) => [Math.floor(at / 150), ((at - 1) / 3) % 50, 0][at % 3],
  );
  await page.getByLabel("Use scan-2.pcd").uncheck();
  await app.drop(await saveCloud("floor.pcd", createCloud("floor", floor)));
  await expect(app.listed("Scans")).toHaveCount(2);
  await app.button("Discover").click();
  await expect(page.getByRole("alert")).toContainText(/all background|only one object/);
  await expect(heading(app)).toContainText("4 objects in 2 classes");
});
