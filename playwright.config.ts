import { defineConfig } from "@playwright/test";
import { ensureBrowser } from "./scripts/ensure-browser.ts";

/** Tests the production build, so run `npm run build` first. */
export default defineConfig({
  testDir: "e2e",
  // The app uses every core itself, and some tests time it.
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    baseURL: process.env.POINTSIGHT_URL,
    viewport: { width: 1280, height: 720 },
    // Each test would otherwise copy the whole app for offline use.
    serviceWorkers: "block",
    screenshot: "only-on-failure",
    // Without a graphics card, Chromium offers WebGL only when asked to draw in software.
    launchOptions: { executablePath: ensureBrowser(), args: ["--enable-unsafe-swiftshader"] },
  },
  webServer: {
    command: "node dist/lib/cli.js serve --port 0 --json",
    // Playwright hands the named group to the tests as an environment variable.
    wait: { stdout: /"url":"(?<POINTSIGHT_URL>[^"]+)"/ },
  },
});
