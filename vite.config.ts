import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

export default defineConfig({
  // Relative addresses let the app run from any path of a static host.
  base: "./",
  plugins: [react()],
  worker: { format: "es" },
  build: { outDir: "dist/app", target: "es2023", chunkSizeWarningLimit: 1500, license: { fileName: "licenses.md" } },
  test: { include: ["{src,workers,test}/**/*.test.{ts,tsx}"], testTimeout: 60_000, hookTimeout: 120_000 },
});
