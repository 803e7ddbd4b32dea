import { resolve } from "node:path";
import { expect } from "@playwright/test";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { MANIFEST_NAME } from "../src/core/project/layout.ts";
import { test } from "./app.ts";
import { saveExamples, saveFile, saveScene } from "./files.ts";

test("a project opens whole under another name, and the work that it replaces is kept", async ({ app, page }) => {
  const examples = await saveExamples();
  await app.trainOn(...examples);
  await app.search((await saveScene()).path);
  const [detections, votes] = [await app.detections(), (await app.export("Votes as PCD")).bytes];
  const project = await app.download(() => page.keyboard.press("ControlOrMeta+s"));
  expect(project.name).toBe("savanna.psproject");

  await app.startAgain();
  await page.reload();
  await app.emptyScreen.waitFor();
  await app.drop(examples[0]);
  await app.drop(await saveFile("renamed.zip", project.bytes));
  await expect(app.listed("Training examples")).toHaveCount(6);
  expect(await app.detections()).toEqual(detections);
  expect((await app.export("Votes as PCD")).bytes.equals(votes)).toBe(true);

  await app.search((await saveScene("second.pcd")).path);
  await expect(app.listed("Scenes")).toHaveCount(2);
  expect(await app.detections()).toEqual(detections);
  await app.saved();
  await app.button("Saved").click();
  await expect(app.button("Open elephant_1.pcd")).toBeVisible();
  await page.keyboard.press("Escape");
  for (let step = 0; step < 2; step++) await app.button("Undo: Opening files").click();
  await expect(app.listed("Training examples")).toHaveCount(1);
});

test("a damaged project changes nothing, and one saved on an unknown tab opens", async ({ app, page }) => {
  await app.drop((await saveExamples())[0]);
  const { bytes } = await app.download(() => app.button("Save project").click());
  const edited = (name: string, edit: (content) => void) => {
    const members = unzipSync(bytes);
    const manifest = JSON.parse(strFromU8(members[MANIFEST_NAME]));
    edit(manifest.content);
    return saveFile(name, zipSync({ ...members, [MANIFEST_NAME]: strToU8(JSON.stringify(manifest)) }));
  };
  await app.drop(
    await saveFile("cut.psproject", bytes.subarray(0, 5000)),
    await edited("odd.psproject", ({ workspace }) => delete workspace.clouds[0].info),
  );
  await expect(page.getByRole("alert")).toContainText("cut.psproject: This is not a zip, or it is cut short");
  await expect(page.getByRole("alert")).toContainText("odd.psproject: The project is damaged: workspace.clouds.0.info");
  await expect(app.listed("Training examples")).toHaveCount(1);

  await app.drop(await edited("later.psproject", (content) => Object.assign(content, { task: "unheard-of" })));
  await expect(app.button("Saved")).toBeVisible();
  await expect(page.getByRole("tab", { selected: true })).toHaveCount(1);
});

test("a workspace that cannot be shown leaves the page usable", async ({ app }) => {
  // In a tab of its own, since React reports the error on the console.
  const tab = await app.newTab();
  await tab.emptyScreen.waitFor();
  await tab.page.evaluate(() => {
    Number.prototype.toLocaleString = () => {
      throw new Error("A fault in drawing the list");
    };
  });
  await tab.drop((await saveExamples())[0]);
  const crash = tab.page.getByRole("region", { name: "This workspace cannot be shown" });
  await expect(crash).toContainText("A fault in drawing the list");
  await tab.expectAccessibleInBothThemes();
  await crash.getByRole("button", { name: "Undo: Opening files" }).click();
  await expect(tab.emptyScreen).toBeVisible();
});

test("a project of version 1 is shown on every tab", async ({ app, page }) => {
  await app.drop(resolve("test/fixtures/version-1.psproject"));
  await expect(app.peakRows.first()).toContainText("giraffe");
  await expect(app.listed("Models")).toHaveCount(2);
  await page.getByRole("tab", { name: "Align" }).click();
  await expect(app.results.getByRole("heading")).toContainText("Aligned");
  await page.getByRole("radio", { name: "Many scans" }).click();
  await expect(app.results).toContainText("horse.pcd");
  await app.command("thin");
  await expect(page.getByRole("listitem", { name: "survey.las" })).toBeVisible();
});
