import { readdirSync, readFileSync, statSync } from "node:fs";
import type { Page } from "@playwright/test";
import { generateRoomScans } from "../src/core/synthetic/room.ts";
import { addFiles, withApp } from "./app.ts";
import { median, printTable } from "./report.ts";
import { saveCloud } from "./scratch.ts";

const SIZES = [1_000_000, 10_000_000];
const ORBIT_FRAMES = 40;
const MEMORY_INTERVAL_MS = 200;
const PATIENCE = { timeout: 300_000 };

/** Of all the processes of the browser with this profile, shared pages counted once. It needs Linux. */
function browserMegabytes(profile: string): number {
  let kilobytes = 0;
  for (const id of readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
    try {
      if (!readFileSync(`/proc/${id}/cmdline`, "utf8").includes(profile)) continue;
      kilobytes += Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, "utf8"))?.[1] ?? 0);
    } catch {
      // The process has ended.
    }
  }
  return (kilobytes * 1024) / 1e6;
}

/** Marks the arrival of files and the first frame with a cloud, which has a scale bar, and notes the longest script. */
const WATCH_PAGE = `
  const click = HTMLInputElement.prototype.click;
  HTMLInputElement.prototype.click = function () {
    this.addEventListener("input", () => performance.mark("files"));
    click.call(this);
  };
  new MutationObserver((_, observer) => {
    if (!document.querySelector(".hud [role=img]")) return;
    observer.disconnect();
    requestAnimationFrame(() => performance.mark("picture"));
  }).observe(document, { childList: true, subtree: true });
  globalThis.longestScript = 0;
  new PerformanceObserver((list) => {
    for (const { scripts } of list.getEntries())
      for (const { duration } of scripts) longestScript = Math.max(longestScript, duration);
  }).observe({ type: "long-animation-frame" });
`;

function msSinceFiles(page: Page, mark?: string): Promise<number> {
  return page.evaluate((name) => performance.measure("since", "files", name).duration, mark);
}

/** The median time of a frame while a key turns the camera. */
async function timeOrbit(page: Page): Promise<number> {
  const times = await page.getByRole("application").evaluate(async (canvas, frames) => {
    const stamps: number[] = [];
    while (stamps.length <= frames) {
      canvas.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft" }));
      stamps.push(await new Promise(requestAnimationFrame));
    }
    return stamps.slice(1).map((stamp, frame) => stamp - stamps[frame]);
  }, ORBIT_FRAMES);
  return median(times);
}

function timePick(page: Page): Promise<number> {
  return page.getByRole("application").evaluate((canvas) => {
    const start = performance.now();
    canvas.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    return performance.now() - start;
  });
}

async function measureSize(points: number): Promise<string[]> {
  const file = await saveCloud(generateRoomScans({ seed: 1, stations: 1, points })[0].cloud);
  const fileMegabytes = statSync(file).size / 1e6;
  return withApp(async (browser, url, profile) => {
    const page = await browser.newPage();
    await page.goto(url);
    await page.waitForTimeout(2000);
    await page.evaluate(WATCH_PAGE);
    const before = browserMegabytes(profile);
    let peak = 0;
    const watch = setInterval(() => {
      peak = Math.max(peak, browserMegabytes(profile) - before);
    }, MEMORY_INTERVAL_MS);
    await addFiles(page, "Choose files", [file]);
    await page.waitForFunction(() => performance.getEntriesByName("picture").length > 0, null, PATIENCE);
    const first = await msSinceFiles(page, "picture");
    await page.locator("canvas[aria-busy=false]").waitFor(PATIENCE);
    const whole = await msSinceFiles(page);
    clearInterval(watch);
    const longestScript = await page.evaluate<number>("longestScript");
    const times = [first, whole, await timePick(page), await timeOrbit(page)].map((ms) => ms.toFixed(0));
    return [
      `${points / 1e6} million, ${fileMegabytes.toFixed(0)} MB`,
      // The browser reports only the scripts of frames that took 50 ms or more.
      ...times.toSpliced(2, 0, longestScript < 50 ? "Under 50" : longestScript.toFixed(0)),
      `${peak.toFixed(0)} (${(peak / fileMegabytes).toFixed(1)}×)`,
    ];
  });
}

export async function measureBigClouds(): Promise<void> {
  const rows: string[][] = [];
  for (const points of SIZES) rows.push(await measureSize(points));
  printTable(
    "A binary PCD of a generated room, opened in the app; times in ms",
    [
      "Points",
      "First picture",
      "Every point drawn",
      "Longest script",
      "A pick",
      "A frame of orbiting",
      "Added memory in MB",
    ],
    rows,
  );
}
