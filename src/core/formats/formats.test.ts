import { deepStrictEqual } from "node:assert";
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { dataPath, hasPublicData, loadCloud } from "../../../test/public-data.ts";
import { boundsOf, createCloud, fileCoordinates } from "../cloud/cloud.ts";
import { UsageError } from "../errors.ts";
import { ENCODINGS, isCloudFile, readCloud, writeCloud } from "./formats.ts";

const cloud = createCloud("SCAN.PCD", Float32Array.of(1, 2, 3, -4, 5, 6));

describe("choosing the format", () => {
  it("goes by the extension, in any letter case, and writes binary unless told otherwise", async () => {
    const file = writeCloud("out.Pcd", cloud);
    expect(await file.text()).toContain("DATA binary\n");
    expect(await readCloud("SCAN.PCD", file)).toEqual(cloud);
    expect(["a.PCD", "a.pcd.txt", "pcd"].map(isCloudFile)).toEqual([true, false, false]);
  });

  it.each([["nothing.pcd", "", "The file is empty."]])("says what is wrong with %s", (name, text, cause) =>
    expect(readCloud(name, new Blob([text]))).rejects.toMatchObject({
      name: "InputError",
      message: `${name}: ${cause}`,
    }),
  );

  it("refuses to write a format it does not have", () => {
    expect(() => writeCloud("out.obj", cloud)).toThrow(UsageError);
  });
});

describe.skipIf(!hasPublicData)("files that other programs wrote", () => {
  const table = hasPublicData ? readFileSync(dataPath("formats/expected.tsv"), "utf8").split("\n") : [];
  const rows = table.map((line) => line.split("\t")).filter(([file]) => file.startsWith("pcd/"));

  it.each(rows.filter(([, status]) => status === "ok"))("%s reads as in PCL", async (file, _, count, ...rest) => {
    const loaded = await loadCloud(`formats/${file}`);
    const { min, max } = boundsOf(fileCoordinates(loaded));
    // PCL rounds survey coordinates to the float32 that these files declare. Here their digits are kept.
    const asPclReads = file.includes("utm17") ? Math.fround : Number;
    expect(loaded.count).toBe(Number(count));
    expect([...min, ...max].map(asPclReads)).toEqual(rest.slice(0, 6).map(Number));
    expect(loaded.fields.some(({ name }) => /^(rgba?|red)$/i.test(name))).toBe(rest[6] === "yes");
    for (const encoding of ENCODINGS) {
      const reread = await readCloud(loaded.name, writeCloud(file, loaded, { encoding }));
      deepStrictEqual(reread, { ...loaded, dropped: 0 });
    }
  });

  it.each(rows.filter(([, status]) => status !== "ok"))("%s: %s", (file, status) =>
    expect(loadCloud(`formats/${file}`)).rejects.toThrow(status.replace("refuse: ", "")),
  );

  it("reads one cloud alike in its three encodings", async () => {
    const [ascii, ...others] = await Promise.all(ENCODINGS.map((name) => loadCloud(`formats/pcd/pypcd4/${name}.pcd`)));
    for (const other of others) expect({ ...other, name: ascii.name }).toEqual(ascii);
  });
});
