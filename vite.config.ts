import { readdirSync, readFileSync } from "node:fs";
import react from "@vitejs/plugin-react";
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
      return [`## ${folder.split("/node_modules/").at(-1)}`, ...texts].join("\n\n");
    });
    this.emitFile({ type: "asset", fileName: "licenses-worker.md", source: sections.join("\n") });
  },
};

export default defineConfig({
  // Relative addresses let the app run from any path of a static host.
  base: "./",
  plugins: [react()],
  worker: { format: "es", plugins: () => [workerLicenses] },
  build: {
    outDir: "dist/app",
    target: "es2023",
    chunkSizeWarningLimit: 1500,
    license: { fileName: "licenses.md" },
    rolldownOptions: { treeshake },
  },
  test: { include: ["{src,workers,test}/**/*.test.{ts,tsx}"], testTimeout: 60_000, hookTimeout: 120_000 },
});
