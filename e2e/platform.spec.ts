import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import sirv from "sirv";
import { test } from "./app.ts";
import { saveExamples, saveScene } from "./files.ts";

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

  const server = createServer(sirv("dist")).listen(0, "127.0.0.1");
  try {
    await once(server, "listening");
    await page.goto(`http://127.0.0.1:${server.address().port}/app/`);
    await page.getByRole("main").waitFor();
    const second = await run();
    expect([first.isolated, second.isolated]).toEqual([true, false]);
    expect(second.detections).toEqual(first.detections);
    expect(second.votes.equals(first.votes)).toBe(true);
  } finally {
    server.close().closeAllConnections();
  }
});

test("all scripts together, workers included, are under 500 kB gzipped", () => {
  const scripts = readdirSync("dist/app", { recursive: true }).filter((name) => /\.(js|wasm)$/.test(name));
  const bytes = scripts.reduce((sum, name) => sum + gzipSync(readFileSync(join("dist/app", name))).length, 0);
  expect(scripts.length).toBeGreaterThan(1);
  expect(bytes).toBeLessThan(500_000);
});
