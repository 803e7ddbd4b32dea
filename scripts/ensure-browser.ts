import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
const MAC_PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
];
const WINDOWS_ROOTS = ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"];

/**
 * The path of a Chrome or Chromium, which is installed first if there is none: Debian's package when root with apt,
 * else Playwright's own. Undefined stands for Playwright's, which it finds by itself.
 */
export function ensureBrowser(): string | undefined {
  const installed = findInstalledBrowser();
  if (installed || existsSync(chromium.executablePath())) return installed;
  if (process.getuid?.() === 0 && findCommand("apt-get")) {
    try {
      run("apt-get", "update");
      run("apt-get", "install", "--yes", "--no-install-recommends", "chromium", "fonts-liberation");
      return findCommand("chromium");
    } catch {
      console.error("apt could not install chromium, so Playwright's own is used.");
    }
  }
  run(process.execPath, createRequire(import.meta.url).resolve("@playwright/test/cli"), "install", "chromium");
  return undefined;
}

function findInstalledBrowser(): string | undefined {
  const { env } = process;
  if (env.CHROME_PATH) return env.CHROME_PATH;
  const windowsPlaces = WINDOWS_ROOTS.flatMap((root) => env[root] ?? []).map((root) =>
    join(root, "Google", "Chrome", "Application", "chrome.exe"),
  );
  return COMMANDS.map(findCommand).find(Boolean) ?? [...MAC_PLACES, ...windowsPlaces].find(existsSync);
}

function findCommand(name: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/** Output goes to stderr, since the caller's stdout may be a report. */
function run(command: string, ...parameters: string[]): void {
  execFileSync(command, parameters, {
    stdio: ["ignore", 2, 2],
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
  });
}
