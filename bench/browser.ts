import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
import { build } from "esbuild";
import { describeOptions } from "../src/jobs/job.ts";
import { JOBS } from "../src/jobs/jobs.ts";
import { addFiles, withApp } from "./app.ts";
import { dataPath, OFFICE_SETTINGS, TUTORIAL_SETTINGS, tutorialFiles } from "./data.ts";

const ASSETS = new URL("../dist/app/assets/", import.meta.url);

/** Milliseconds, each the first time that a newly opened page does that job. */
export interface BrowserTimes {
  readonly train: number;
  /** One for each test cloud. */
  readonly detect: number[];
  readonly features: number;
}

/** The app records each job as a User Timing measure, from the page's request to the result's arrival. */
async function timeJob(page: Page, job: string, start: () => Promise<unknown>): Promise<number> {
  // Drawing in software would otherwise take the cores from the job.
  await page.waitForTimeout(1500);
  await page.evaluate(() => performance.clearMeasures());
  await start();
  const measured = await page.waitForFunction((name) => performance.getEntriesByName(name)[0]?.duration, `job:${job}`, {
    polling: 500,
  });
  return measured.jsonValue();
}

async function timeTutorial(page: Page): Promise<Omit<BrowserTimes, "features">> {
  await addFiles(page, "Choose files", tutorialFiles("train"));
  await page.getByText("Training options").click();
  for (const { key, title } of describeOptions(JOBS.train.options)) {
    if (!(key in TUTORIAL_SETTINGS)) continue;
    const field = page.getByRole("spinbutton", { name: title });
    await field.fill(`${TUTORIAL_SETTINGS[key as keyof typeof TUTORIAL_SETTINGS]}`);
    await field.press("Tab");
  }
  const train = await timeJob(page, "train", () => page.getByRole("button", { name: "Train", exact: true }).click());
  const detect: number[] = [];
  for (const file of tutorialFiles("test"))
    detect.push(await timeJob(page, "detect", () => addFiles(page, "Add scene", [file])));
  return { train, detect };
}

/** The app has no button for FPFH alone, so this runs the job on the app's own workers through the app's pool code. */
async function timeFeatures(page: Page, url: string): Promise<number> {
  const { outputFiles } = await build({
    stdin: {
      contents: 'export { WorkerPool } from "./workers/pool.ts";',
      resolveDir: fileURLToPath(new URL("..", import.meta.url)),
    },
    bundle: true,
    format: "esm",
    write: false,
  });
  await page.route("**/pool.js", (route) =>
    route.fulfill({ contentType: "text/javascript", body: outputFiles[0].text }),
  );
  await page.route("**/office1.pcd", (route) => route.fulfill({ path: dataPath("scans", "office1.pcd") }));
  await page.goto(url);
  const script = `./assets/${readdirSync(ASSETS).find((name) => name.startsWith("worker"))}`;
  return page.evaluate(`(async () => {
    const { WorkerPool } = await import("./pool.js");
    const pool = new WorkerPool((port) => {
      const worker = new Worker("${script}", { type: "module" });
      worker.postMessage(null, [port]);
      return () => worker.terminate();
    }, navigator.hardwareConcurrency);
    const { result } = await pool.run("read", { name: "office1.pcd", data: await (await fetch("office1.pcd")).blob() });
    await new Promise((resolve) => setTimeout(resolve, 1500));
    const start = performance.now();
    await pool.run("features", result, ${JSON.stringify(OFFICE_SETTINGS)});
    return performance.now() - start;
  })()`);
}

export function timeInBrowser(): Promise<BrowserTimes> {
  return withApp(async (browser, url) => {
    const page = await browser.newPage();
    await page.goto(url);
    const tutorial = await timeTutorial(page);
    await page.close();
    return { ...tutorial, features: await timeFeatures(await browser.newPage(), url) };
  });
}
