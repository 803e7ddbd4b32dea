import { defineConfig } from "vite";

/** The library, the command and their worker. All chunks share one folder, so each finds `worker.js` beside it. */
export default defineConfig({
  publicDir: false,
  build: {
    ssr: true,
    outDir: "dist/lib",
    target: "node20",
    license: { fileName: "licenses.md" },
    rolldownOptions: {
      input: {
        index: "src/index.ts",
        node: "workers/client.node.ts",
        worker: "workers/worker.node.ts",
        cli: "src/cli/main.ts",
      },
      output: { entryFileNames: "[name].js", chunkFileNames: "[name]-[hash].js" },
    },
  },
  // Every worker loads these; one bundled file starts several times faster than their hundreds of modules.
  ssr: { noExternal: true },
});
