// Compiles the AssemblyScript loops into a module of bytes, which loads the same way in Node, a page and a worker.
import { writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

// Warning 112 is about vectors passed to JavaScript, and fires for those passed between the loops' own files.
const flags = [
  "-O3",
  "--enable",
  "simd",
  "--runtime",
  "stub",
  "--noAssert",
  "--disableWarning",
  "112",
  "--outFile",
  "kernels.wasm",
];
const { error } = await asc.main(["src/core/simd/assembly/index.ts", ...flags], {
  stderr: process.stderr,
  writeFile: (_, bytes) =>
    writeFileSync(
      "src/core/simd/compiled.ts",
      `export const compiled: Uint8Array<ArrayBuffer> = new Uint8Array([${bytes}]);\n`,
    ),
});
if (error) throw error;
