// Reads one file with the built library or with three.js, and prints the time and the memory that took.
import { openAsBlob, readFileSync } from "node:fs";

const [library, path] = process.argv.slice(2);

async function loadReader() {
  if (library === "pointsight") {
    const { readCloud } = await import("../dist/lib/index.js");
    return async () => readCloud(path, await openAsBlob(path));
  }
  const name = path.endsWith(".ply") ? "PLYLoader" : "PCDLoader";
  const { [name]: Loader } = await import(`three/addons/loaders/${name}.js`);
  return () => new Loader().parse(readFileSync(path).buffer);
}

const read = await loadReader();
const kilobytesBefore = process.resourceUsage().maxRSS;
const start = performance.now();
await read();
const ms = performance.now() - start;
console.log(JSON.stringify({ ms, megabytes: ((process.resourceUsage().maxRSS - kilobytesBefore) * 1024) / 1e6 }));
