import { readdirSync, readFileSync } from "node:fs";
import react from "@vitejs/plugin-react";
import { VitePWA } from "vite-plugin-pwa";
import { defineConfig, type Plugin } from "vitest/config";

/**
 * The page takes a few constants and small functions from the engine, and runs no jobs. This leaves out the schemas,
 * steps and kernels that their modules set up. The worker is bundled apart, and keeps them.
 */
const treeshake = {
  manualPureFunctions: ["z", "defineStep"],
  moduleSideEffects: (id: string): boolean => !/\/(src\/core|zod|ml-matrix)\//.test(id),
};

/** Vite lists the licences of the page's libraries only, and the worker bundles others. */
const workerLicenses: Plugin = {
  name: "worker-licenses",
  generateBundle(_, bundle) {
    const ids = Object.values(bundle).flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
    const folders = new Set(ids.flatMap((id) => /^[^\0]*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id)?.[0] ?? []));
    const sections = [...folders].sort().map((folder) => {
      const texts = readdirSync(folder)
        .filter((name) => /^licen[cs]e/i.test(name))
        .map((name) => readFileSync(`${folder}/${name}`, "utf8"));
      const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
      return [`## ${name} (${license})`, ...texts].join("\n\n");
    });
    this.emitFile({ type: "asset", fileName: "licenses-worker.md", source: sections.join("\n") });
  },
};

/**
 * A service worker keeps every file of the app. The page itself still comes from the host whenever that answers, so an
 * update shows at once, and so does another program that is later served at the same local address.
 */
const offline = VitePWA({
  injectRegister: "script-defer",
  manifest: {
    name: "Pointsight",
    short_name: "Pointsight",
    description: "Work with point clouds in the browser. Nothing is uploaded.",
    icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
    theme_color: "#111318",
    background_color: "#111318",
  },
  workbox: {
    globPatterns: ["**/*.{html,js,css,wasm}"],
    // Each set of shipped weights is a script, a third larger than its file.
    maximumFileSizeToCacheInBytes: 12_000_000,
    clientsClaim: true,
    inlineWorkboxRuntime: true,
    directoryIndex: null,
    navigateFallback: null,
    runtimeCaching: [
      {
        urlPattern: ({ request }) => request.mode === "navigate",
        handler: "NetworkOnly",
        options: { precacheFallback: { fallbackURL: "index.html" } },
      },
    ],
  },
});

export default defineConfig({
  // Relative addresses let the app run from any path of a static host.
  base: "./",
  plugins: [react(), offline],
  worker: { format: "es", plugins: () => [workerLicenses] },
  build: {
    outDir: "dist/app",
    target: "es2023",
    chunkSizeWarningLimit: 1500,
    license: { fileName: "licenses.md" },
    rolldownOptions: { treeshake },
  },
  test: {
    include: ["{src,workers,test}/**/*.test.{ts,tsx}"],
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
