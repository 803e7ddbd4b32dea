import { expect } from "@playwright/test";
import { createCloud } from "../src/core/cloud/cloud.ts";
import { generateNoise } from "../src/core/synthetic/backgrounds.ts";
import { test } from "./app.ts";
import { saveCloud, saveExamples, saveScene } from "./files.ts";

const RED = [255, 0, 0];
const BLUE = [0, 0, 255];

/** A cube of points, red in its lower half and blue in its upper. */
function twoToneCube(size, offset = 0) {
  const { positions, count } = generateNoise({ size, points: 20_000, seed: 1 });
  const rgb = Uint32Array.from({ length: count }, (_, i) => (positions[3 * i + 2] < 0 ? 0xff0000 : 0x0000ff));
  const coordinates = Float64Array.from(positions, (value) => value + offset);
  return createCloud("cube", coordinates, { fields: [{ name: "rgb", width: 1, values: rgb }] });
}

test("a cloud looks the same at any scale and any distance from zero", async ({ app, page }) => {
  const counts = [];
  for (const [size, offset] of [
    [1, 0],
    [1e-4, 0],
    [1e4, 0],
    [0.1, 5e6],
  ]) {
    await app.drop(await saveCloud("cube.pcd", twoToneCube(size, offset)));
    await page.getByLabel("Up axis").selectOption("+Z");
    counts.push(await app.countPixels(await app.picture(), RED, BLUE));
    await app.chooseFromMenu("Actions for cube.pcd", "Remove");
  }
  const [[red, blue]] = counts;
  expect(Math.min(red, blue)).toBeGreaterThan(1000);
  for (const other of counts)
    expect([other[0] / red, other[1] / blue]).toEqual([expect.closeTo(1, 1), expect.closeTo(1, 1)]);
});

test("the camera follows the keyboard, the gizmo and a double click, and rests otherwise", async ({ app, page }) => {
  await app.drop(await saveCloud("cube.pcd", twoToneCube(1)));
  const home = await app.picture();
  for (const key of ["ArrowLeft", "Shift+ArrowUp", "+"]) {
    await app.view.press(key);
    expect((await app.picture()).equals(home), key).toBe(false);
    await page.keyboard.press("f");
    expect((await app.picture()).equals(home), "after framing").toBe(true);
  }

  await app.button("View from +Z").click();
  const [red, blue] = await app.countPixels(await app.picture(), RED, BLUE);
  expect(blue).toBeGreaterThan(10 * red);

  // The pivot is the middle of the view, which is where Enter picks.
  const values = page.getByRole("region", { name: "Point" }).getByRole("definition");
  const pickedPlace = async () => (await values.allTextContents()).slice(0, 2).map(Number);
  const { width, height } = await app.view.boundingBox();
  await app.view.dblclick({ position: { x: width / 2 + 120, y: height / 2 - 60 } });
  const pivot = await pickedPlace();
  expect(pivot[0]).toBeGreaterThan(0.15);
  await app.button("Close point").click();
  await expect(async () => {
    await app.view.press("Enter");
    expect(await pickedPlace()).toEqual(pivot.map((value) => expect.closeTo(value, 1)));
  }).toPass({ timeout: 10_000 });

  const drawsAtRest = await page.evaluate(async () => {
    const pause = () => new Promise((resolve) => setTimeout(resolve, 250));
    await pause();
    let draws = 0;
    WebGL2RenderingContext.prototype.drawArrays = () => draws++;
    await pause();
    return draws;
  });
  expect(drawsAtRest).toBe(0);
});

test("each colouring changes the picture and has its legend", async ({ app, page }) => {
  const colorBy = page.getByLabel("Colour by");
  await app.trainOn(...(await saveExamples()));
  await app.search((await saveScene()).path);
  await expect(colorBy.getByRole("option", { name: "RGB" })).toBeDisabled();
  const pictures = [await app.picture()];
  for (const [label, legend] of [
    ["Height", "Height (+Z), 250"],
    ["Normal", "Normal"],
    ["Visual word", "Visual word"],
    ["serial", "serial"],
  ]) {
    await colorBy.selectOption({ label });
    await expect(app.legend(legend)).toBeVisible();
    await app.idle();
    pictures.push(await app.picture());
  }
  const greys = [];
  for (const picture of pictures) greys.push(...(await app.countPixels(picture, [180, 186, 200])));
  for (const grey of greys.slice(1)) expect(grey).toBeLessThan(greys[0] / 2);

  await colorBy.selectOption({ label: "Single colour" });
  await app.button("Remove Model").click();
  await page.getByLabel("Colour of savanna.pcd").fill("#0000ff");
  expect((await app.countPixels(await app.picture(), BLUE))[0]).toBeGreaterThan(200);
  await app.button("Hide savanna.pcd").click();
  await expect(page.getByText("Every cloud is hidden")).toBeVisible();
});

test("a lost WebGL context gives way to a new one, with the same view", async ({ app, page }) => {
  await app.drop(await saveCloud("cube.pcd", twoToneCube(1)));
  await app.view.press("ArrowLeft");
  const before = await app.picture();
  const lost = await app.view.elementHandle();
  await lost.evaluate((canvas) => canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await page.waitForFunction((canvas) => !canvas.isConnected, lost);
  await expect(app.view).toBeVisible();
  expect((await app.picture()).equals(before)).toBe(true);
  await app.clickSomePoint();
});

test("a large cloud is drawn whole at rest, and any of its points can be picked", async ({ app, page }) => {
  const { positions, count } = generateNoise({ size: 1, points: 600_000, seed: 1 });
  // Nearly all points crowd at the corners of a square. The few between them, a ring, must all show.
  const ring = new Map(Array.from({ length: 40 }, (_, place) => [14_983 * place + 7, (place * Math.PI) / 20]));
  const coordinates = positions.map((value, at) => {
    const [point, axis] = [Math.floor(at / 3), at % 3];
    if (ring.has(point)) return [Math.cos(ring.get(point)), Math.sin(ring.get(point)), 0][axis];
    return value / 50 + [point % 2 ? 1 : -1, point % 4 < 2 ? 1 : -1, 0][axis];
  });
  coordinates.fill(0, 3 * 599_998, 3 * 599_999);
  const rgb = Uint32Array.from({ length: count }, (_, point) => (ring.has(point) ? 0xff0000 : 0x0000ff));
  const serial = rgb.map((_, point) => point);
  const fields = Object.entries({ rgb, serial }).map(([name, values]) => ({ name, width: 1, values }));
  await app.drop(await saveCloud("ring.pcd", createCloud("ring", coordinates, { fields })));
  await page.getByLabel("Up axis").selectOption("+Z");
  await app.button("View from +Z").click();
  await app.button("Display settings").click();
  await page.getByLabel("Eye-dome lighting").uncheck();
  await page.keyboard.press("Escape");
  const [red] = await app.countPixels(await app.picture(), RED);
  // Each is two pixels wide, less its corners.
  expect(red).toBeGreaterThanOrEqual(3 * ring.size);

  await app.view.press("Enter");
  await expect(page.getByRole("region", { name: "Point" })).toContainText(/599,?998/);
});
