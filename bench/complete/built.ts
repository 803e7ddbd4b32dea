import type * as library from "../../src/index.ts";

/** The shipped weights load only in the built library. */
export const runJob: typeof library.runJob = async (...parameters) => {
  const built: typeof library = await import(new URL("../../dist/lib/index.js", import.meta.url).href);
  return built.runJob(...parameters);
};
