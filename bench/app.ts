import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp } from "node:fs/promises";
import { type BrowserContext, chromium, type Page } from "@playwright/test";
import { ensureBrowser } from "../scripts/ensure-browser.ts";
import { COMMAND } from "./programs.ts";
import { scratchPath } from "./scratch.ts";

/** Serves the app to a new browser. That has a profile on disk, as a private window would autosave into memory. */
export async function withApp<Result>(
  use: (browser: BrowserContext, url: string, profile: string) => Promise<Result>,
): Promise<Result> {
  const server = spawn(process.execPath, [COMMAND, "serve", "--port", "0", "--json"]);
  const { url } = JSON.parse(`${await once(server.stdout, "data")}`);
  const profile = await mkdtemp(scratchPath("profile-"));
  const browser = await chromium.launchPersistentContext(profile, {
    executablePath: ensureBrowser(),
    args: ["--enable-unsafe-swiftshader"],
    serviceWorkers: "block",
  });
  try {
    return await use(browser, url, profile);
  } finally {
    await browser.close();
    server.kill();
  }
}

export async function addFiles(page: Page, button: string, files: string[]): Promise<void> {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: button }).click(),
  ]);
  await chooser.setFiles(files);
}
