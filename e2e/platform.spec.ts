import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { generateRoomScans } from "../src/core/synthetic/room.ts";
import { App, test } from "./app.ts";
import { saveCloud, saveExamples, saveScene } from "./files.ts";
import { withPlainHost } from "./plain-host.ts";

test("Cancel returns within 200 ms, and the next job runs", async ({ app, page }) => {
  await app.drop(...(await saveExamples(undefined, 10_000)));
  await page.getByText("Training options").click();
  await page.getByRole("spinbutton", { name: "Voxel" }).fill("0.005");
  await app.button("Train").click();
  await expect(page.getByRole("status").filter({ hasText: /^Training \w/ })).toBeVisible();
  const ms = await app.button("Cancel").evaluate(async (button) => {
    const start = performance.now();
    button.click();
    while (button.isConnected) await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  });
  expect(ms).toBeLessThan(200);
  await expect(app.listed("Models")).toHaveCount(0);
  await expect(page.getByRole("alert")).toHaveCount(0);

  await app.button("Reset to automatic").click();
  await app.button("Train").click();
  await expect(app.listed("Models")).toHaveCount(1);
});

test("a plain static host, under a sub-path, gives the same result as the isolated page", async ({ app, page }) => {
  const files = [...(await saveExamples()), (await saveScene("scene.pcd")).path];
  const run = async () => {
    await app.trainOn(...files);
    const isolated = await page.evaluate(() => crossOriginIsolated);
    return { isolated, detections: await app.detections(), votes: (await app.export("Votes as PCD")).bytes };
  };
  const first = await run();

  await withPlainHost(async (url) => {
    await page.goto(url);
    await page.getByRole("main").waitFor();
    const second = await run();
    expect([first.isolated, second.isolated]).toEqual([true, false]);
    expect(second.detections).toEqual(first.detections);
    expect(second.votes.equals(first.votes)).toBe(true);
  });
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("after one visit the app works with its host gone, and it has asked no other host for anything", async ({
    context,
    page,
  }) => {
    const app = new App(page);
    const requests = [];
    context.on("request", (request) => requests.push(request));
    await withPlainHost(async (url, stopHost) => {
      await page.goto(url);
      await page.evaluate(() => navigator.serviceWorker.ready);
      stopHost();
      await page.reload();
      // None of what these need was used on the first visit.
      const { cloud } = generateRoomScans({ seed: 1, stations: 1, points: 3000 })[0];
      await app.drop(await saveCloud("room.las", cloud), await saveCloud("room.ply", cloud));
      await expect(app.view).toHaveAttribute("aria-busy", "false");
      await page.getByRole("tab", { name: "Prepare" }).click();
      await page.getByRole("tab", { name: "Align" }).click();
      await app.button("Align").click();
      await expect(app.results).toContainText("Aligned");
      await app.command("Look inside DCP");
      await expect(app.results).toContainText("Inside DCP-v2");
      await app.command("Classify a whole shape");
      await expect(page.getByRole("list", { name: "Class probabilities" })).toBeVisible();
      await expect(page.getByRole("alert")).toHaveCount(0);

      expect(requests.length).toBeGreaterThan(5);
      const strays = requests.filter(
        (request) => request.method() !== "GET" || !request.url().replace("blob:", "").startsWith(url),
      );
      expect(strays.map((request) => request.url())).toEqual([]);
    });
  });
});

test("a worker that dies gives a message, leaves the workspace as it was, and is replaced", async ({ app, page }) => {
  await app.drop(...(await saveExamples(undefined, 10_000)));
  await page.getByText("Training options").click();
  await page.getByRole("spinbutton", { name: "Voxel" }).fill("0.005");
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (...message) {
      globalThis.lastWorker = this;
      postMessage.apply(this, message);
    };
  });
  // Cancelling starts new workers, which gives the test hold of one.
  await app.button("Train").click();
  await app.button("Cancel").click();
  await app.button("Train").click();
  await expect(page.getByRole("status").filter({ hasText: /^Training \w/ })).toBeVisible();
  await page.evaluate(() => globalThis.lastWorker.terminate());
  await expect(page.getByRole("alert")).toContainText("Training failed: A worker stopped");
  await expect(app.listed("Training examples")).toHaveCount(6);
  await expect(app.listed("Models")).toHaveCount(0);

  await app.button("Reset to automatic").click();
  await app.button("Train").click();
  await expect(app.listed("Models")).toHaveCount(1);
});

test("the scripts of the empty screen, workers included, are under 500 kB gzipped", async ({ context, page }) => {
  const scripts = new Set<string>();
  context.on("request", (request) => scripts.add(new URL(request.url()).pathname));
  await page.goto("./", { waitUntil: "networkidle" });
  const paths = [...scripts].filter((path) => /\.(js|wasm)$/.test(path));
  const bytes = paths.reduce((sum, path) => sum + gzipSync(readFileSync(join("dist/app", path))).length, 0);
  expect(paths.some((path) => path.includes("worker"))).toBe(true);
  expect(bytes).toBeLessThan(500_000);
});
