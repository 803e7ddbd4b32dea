import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { zipSync } from "fflate";
import { writeCloud } from "../src/core/formats/formats.ts";
import { generateShape } from "../src/core/synthetic/shapes.ts";
import { test } from "./app.ts";
import { CLASSES, saveFile } from "./files.ts";

const shape = (name: string) => generateShape(name, { seed: 1, points: 500 });
const encode = async (name: string, animal = "horse") =>
  new Uint8Array(await writeCloud(name, shape(animal)).arrayBuffer());

test("LAZ and other formats open, and a cut file and E57 are named", async ({ app, page }) => {
  const laz = await readFile("test/fixtures/format-10.laz");
  await app.drop(await saveFile("survey.laz", laz));
  await expect(app.listed("Training examples")).toHaveText([/survey\.laz.*150/]);

  await app.drop(
    await saveFile("cut.laz", laz.subarray(0, 3000)),
    await saveFile("station.e57", "ASTM-E57"),
    await saveFile("a.las", await encode("a.las")),
    await saveFile("b.ply.gz", gzipSync(await encode("b.ply"))),
    await saveFile("c.csv", await encode("c.csv")),
  );
  await expect(app.listed("Training examples")).toHaveCount(4);
  await expect(page.getByRole("alert")).toContainText(/cut\.laz: Truncated.*station\.e57: E57 .*CloudCompare/);
});

test("a zip gives its classes, and its other files are passed over", async ({ app, page }) => {
  const files = { "zoo/README.txt": Buffer.from("Animals"), "__MACOSX/zoo/horse/._1.las": Buffer.from("fork") };
  for (const name of CLASSES) files[`zoo/${name}/1.las`] = await encode("1.las", name);
  await app.drop(await saveFile("animals.zip", zipSync(files)));
  await expect(app.listed("Training examples")).toHaveCount(CLASSES.length);
  expect(await page.getByLabel("Class of").evaluateAll((inputs) => inputs.map(({ value }) => value))).toEqual(CLASSES);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the Align tab tells text clouds from a text matrix", async ({ app, page }) => {
  await page.getByRole("tab", { name: "Align" }).click();
  const points = await encode("points.csv");
  await app.drop(
    await saveFile("first.csv", points),
    await saveFile("second.txt", points),
    await saveFile("pose.csv", "1,0,0,0\n0,1,0,0\n0,0,1,0\n0,0,0,1\n"),
  );
  await expect(app.listed("Scans")).toHaveCount(2);
  await expect(app.results.getByRole("heading")).toContainText("Given matrix");
});
