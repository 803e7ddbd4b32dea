import { readFileSync } from "node:fs";
import { dataPath, hasPublicData } from "./public-data.ts";

/** What other libraries read from the public sample files, LAS and E57 aside. None without the data. */
export function expectedRows() {
  const lines = hasPublicData ? readFileSync(dataPath("formats/expected.tsv"), "utf8").split("\n") : [];
  return lines
    .filter((line) => /^(pcd|ply|text|obj|off|stl)\//.test(line))
    .map((line) => {
      const [file, status, count, ...rest] = line.split("\t");
      const refusal = /^refuse: (.*)/.exec(status)?.[1];
      return {
        file,
        refusal,
        count: Number(count),
        bounds: rest.slice(0, 6).map(Number),
        hasColour: rest[6] === "yes",
      };
    });
}
