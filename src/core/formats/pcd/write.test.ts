import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { anyCloud } from "../../../../test/files.ts";
import { createCloud, fileCoordinates } from "../../cloud/cloud.ts";
import { serialContext } from "../../context.ts";
import { InputError } from "../../errors.ts";
import { ENCODINGS, readCloud, writeCloud } from "../formats.ts";
import { CHUNK_BYTES } from "../reading.ts";

const NAME = "scan.pcd";

describe.each(ENCODINGS)("in %s encoding", (encoding) => {
  const write = (cloud) => writeCloud(NAME, cloud, { encoding });
  const roundTrip = (cloud) => readCloud(NAME, write(cloud));
  const onePointWith = (rest) => createCloud(NAME, Float32Array.of(1, 2, 3), rest);

  it("any cloud reads back exactly", () =>
    fc.assert(
      fc.asyncProperty(anyCloud(NAME), async (cloud) => {
        expect(await roundTrip(cloud)).toEqual(cloud);
      }),
      { seed: 1, numRuns: 150 },
    ));

  it("a file of many chunks is read a chunk at a time, with progress", async () => {
    const count = 150_000;
    const coordinates = new Float32Array(3 * count).map((_, index) => Math.sin(index));
    const fields = [{ name: "label", width: 1, values: new Uint16Array(count).map((_, index) => index >> 9) }];
    const cloud = createCloud(NAME, coordinates, { fields });
    const file = write(cloud);
    const lengths = [];
    const fractions = [];
    const watched = {
      size: file.size,
      slice(start, end) {
        lengths.push(end - start);
        return file.slice(start, end);
      },
    };
    const context = serialContext((_, fraction) => fractions.push(fraction));
    expect(isDeepStrictEqual(await readCloud(NAME, watched, context), cloud)).toBe(true);
    expect(Math.max(...lengths)).toBeLessThan(1.1 * CHUNK_BYTES);
    expect(fractions.length).toBeGreaterThan(1);
    expect(fractions).toEqual(fractions.toSorted());
    expect(fractions.at(-1)).toBe(1);
  });

  it("coordinates are float32 unless that would lose digits", async () => {
    const survey = Float64Array.of(701362.56, 4485513.72, 1, 701362.57, 4485513.73, 1);
    expect(await write(createCloud(NAME, Float32Array.from(survey))).text()).toContain("SIZE 4 4 4\n");
    expect(await write(createCloud(NAME, survey)).text()).toContain("SIZE 8 8 8\n");
    expect(fileCoordinates(await roundTrip(createCloud(NAME, survey)))).toEqual(survey);
  });

  it("the viewpoint keeps every digit", async () => {
    const viewpoint = {
      position: [492818.039, 5527515.847, -0.483],
      orientation: [Math.SQRT1_2, 0, -Math.SQRT1_2, 1e-9],
    };
    expect((await roundTrip(onePointWith({ viewpoint }))).viewpoint).toEqual(viewpoint);
  });

  it("opaque red, which is NaN as a float, stays red", async () => {
    const fields = [{ name: "rgb", width: 1, values: Uint32Array.of(0xffff0000) }];
    expect((await roundTrip(onePointWith({ fields }))).fields).toEqual(fields);
  });

  it("no field name can break the header", async () => {
    const names = ["echo width", "a\nDATA ascii", "", "_", "#1", "x", "X", "höhe", "höhe"];
    const fields = names.map((name, index) => ({ name, width: 1, values: Uint8Array.of(index) }));
    const reread = await roundTrip(onePointWith({ fields }));
    expect(reread.fields.map(({ name }) => name).join(" ")).toBe(
      "echo_width a_DATA_ascii field __2 _1 x_2 X höhe höhe_2",
    );
    expect(reread.fields.map(({ values }) => values)).toEqual(fields.map(({ values }) => values));
  });

  const sample = createCloud(NAME, Float32Array.of(1, 2, 3, 1, 2, 3, 4.5, 5, 6, 1, 2, 3));

  it("a file that is cut short anywhere is refused", async () => {
    const file = write(sample);
    // Text is whole without its last line end.
    for (let length = 0; length < file.size - (encoding === "ascii" ? 1 : 0); length++) {
      await expect(readCloud(NAME, file.slice(0, length))).rejects.toThrow(InputError);
    }
  });

  it("a damaged byte gives an input error or a finite cloud, never a crash", async () => {
    const bytes = new Uint8Array(await write(sample).arrayBuffer());
    await fc.assert(
      fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(255), (at, byte) =>
        readCloud(NAME, new Blob([bytes.with(at, byte)])).then(
          (cloud) => cloud.count + cloud.dropped === sample.count && cloud.positions.every(Number.isFinite),
          (error) => error instanceof InputError,
        ),
      ),
      { seed: 1, numRuns: 500 },
    );
  });
});
