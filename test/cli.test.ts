import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { version } from "../package.json";
import { distance, pointAt } from "../src/core/cloud/cloud.ts";
import { generateDetectionExample } from "../src/core/synthetic/examples.ts";
import { at, COMMAND, load, put, putCloud, run, runJson } from "./command.ts";

const SQUARE =
  "FIELDS x y z label\nSIZE 4 4 4 1\nTYPE F F F U\nPOINTS 5\nDATA ascii\n0 0 0 1\n2 0 0 2\n0 2 0 3\nnan 0 0 4\n2 2 0 5\n";

beforeAll(() => {
  put("square.pcd", SQUARE);
  put("cut.pcd", SQUARE.slice(0, -20));
});

describe("usage", () => {
  it("prints its version, and a job's options as flags", () => {
    expect(run("--version")).toMatchObject({ status: 0, stdout: `${version}\n` });
    expect(run("train --help")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("--normal-radius <number>"),
    });
  });

  it.each([
    ["detcet a b", /Unknown command "detcet"/],
    ["info", /missing required argument/],
    ["info square.pcd --threads 0", /--threads/],
    ["convert square.pcd out.pcd --voxel 0,5", /--voxel.*0,5/],
    ["convert square.pcd out.obj", /must end in \.pcd, \.ply, \.las or \.csv/],
    ["features square.pcd -o ./square.pcd", /is also an input/],
    ["train -o square.pcd cut.pcd", /is a cloud's name/],
  ])("exits with 2 for: %s", (line, message) => {
    expect(run(line)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
  });
});

describe("info", () => {
  it("gives a line for each file, and goes on after a bad one", () => {
    expect(runJson("info cut.pcd missing.pcd square.pcd")).toEqual({
      status: 1,
      lines: [
        { file: "cut.pcd", error: expect.stringMatching(/^cut\.pcd: Truncated/) },
        { file: "missing.pcd", error: expect.stringContaining("no such file") },
        {
          file: "square.pcd",
          points: 4,
          dropped: 1,
          min: [0, 0, 0],
          max: [2, 2, 0],
          fields: ["x", "y", "z", "label"],
          spacing: 2,
          ms: expect.any(Number),
        },
      ],
    });
  });

  it("prints for people, with control characters escaped", () => {
    put("odd.pcd", SQUARE.replace("label", "\x1b[2J"));
    const { status, stdout } = run("info odd.pcd");
    expect(status).toBe(0);
    expect(stdout).toContain("odd.pcd: 4 points, 1 row dropped");
    expect(stdout).toContain("x y z \\u001b[2J");
  });
});

describe("convert", () => {
  it("moves a cloud in place, and keeps its digits and fields", async () => {
    put("moved.pcd", SQUARE);
    put("pose.txt", "0 -1 0 701362.56\n1 0 0 0\n0 0 1 0\n0 0 0 1\n");
    const outcome = runJson("convert moved.pcd moved.pcd --transform pose.txt --encoding binary_compressed");
    expect(outcome).toMatchObject({ status: 0, lines: [{ points: 4 }] });
    expect(fs.readFileSync(at("moved.pcd"), "latin1")).toContain("DATA binary_compressed");
    const moved = await load("moved.pcd");
    expect(pointAt(moved, 1)).toEqual([701362.56, 2, 0]);
    expect([...moved.fields[0].values]).toEqual([1, 2, 3, 5]);
  });

  it("thins to one point a voxel", async () => {
    expect(run("convert square.pcd thin.pcd --voxel 10").stdout).toContain("Wrote 1 point to thin.pcd");
    expect(pointAt(await load("thin.pcd"), 0)).toEqual([1, 1, 0]);
  });

  it("leaves an existing output, and nothing else, when the input is bad", () => {
    put("kept/out.pcd", "earlier");
    expect(run("convert cut.pcd kept/out.pcd").status).toBe(1);
    expect(fs.readdirSync(at("kept"))).toEqual(["out.pcd"]);
    expect(fs.readFileSync(at("kept/out.pcd"), "utf8")).toBe("earlier");
  });

  it("finds that the output cannot be written before it reads the input", () => {
    expect(runJson("convert cut.pcd nowhere/out.pcd")).toEqual({
      status: 1,
      lines: [{ file: "nowhere/out.pcd", error: expect.stringContaining("Cannot be written") }],
    });
  });
});

describe("features, train and detect", () => {
  const { training, scene, truth } = generateDetectionExample(1);
  const classNames = truth.map(({ className }) => className).sort();
  let trained: unknown;

  beforeAll(async () => {
    for (const { className, cloud } of training) await putCloud(`animals/${className}/${cloud.name}.pcd`, cloud);
    for (const clutter of ["dog/._dog-1.pcd", "dog/notes.txt", ".trash/old.pcd"]) put(`animals/${clutter}`, "?");
    await putCloud("scene.pcd", scene);
    trained = runJson("train animals -o animals.model --voxel 0.035");
  });

  it("writes features under PCL's names, the same with any number of threads", async () => {
    for (const threads of [1, 2]) {
      expect(
        runJson(`features animals/dog/dog-1.pcd -o features${threads}.pcd --voxel 0 --threads ${threads}`),
      ).toMatchObject({
        status: 0,
        lines: [{ points: training[0].cloud.count, settings: { normalRadius: expect.any(Number) } }],
      });
    }
    expect((await load("features1.pcd")).fields.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["normal_x", "fpfh"]),
    );
    expect(fs.readFileSync(at("features1.pcd")).equals(fs.readFileSync(at("features2.pcd")))).toBe(true);
  });

  it("trains on a folder a class, without its hidden and other files", () => {
    expect(trained).toMatchObject({ status: 0, lines: [{ classes: classNames, ms: expect.any(Number) }] });
  });

  it("takes named and guessed classes, and trains on the rest when a file is bad", () => {
    fs.copyFileSync(at("animals/dog/dog-1.pcd"), at("dog_01.pcd"));
    expect(
      runJson([
        "train",
        "a pony=animals/horse/horse-1.pcd",
        "cat=cut.pcd",
        "tile=square.pcd",
        at("dog_01.pcd"),
        "-o",
        "two.model",
        "--words",
        "20",
      ]),
    ).toMatchObject({
      status: 1,
      lines: [
        { file: "cut.pcd" },
        { file: "square.pcd", error: expect.stringContaining("4 points") },
        { classes: ["a pony", "dog"], settings: { words: 20 } },
      ],
    });
    expect(fs.existsSync(at("two.model"))).toBe(true);
  });

  it("finds an object's centre, and writes each scene's votes to a file of its own", async () => {
    const { status, lines } = runJson("detect animals.model scene.pcd cut.pcd animals/dog/dog-1.pcd --votes votes.pcd");
    expect(status).toBe(1);
    expect(lines).toMatchObject([
      { file: "scene.pcd", reason: null, votes: "votes-1.pcd" },
      { file: "cut.pcd", error: expect.any(String) },
      { detections: [{ class: "dog" }], votes: "votes-3.pcd" },
    ]);
    const [best] = lines[0].detections;
    expect(best.score).toBeGreaterThanOrEqual(lines[0].threshold);
    expect(distance(best.center, truth.find(({ className }) => className === best.class).center)).toBeLessThan(0.3);
    expect((await load("votes-1.pcd")).count).toBeGreaterThan((await load("votes-3.pcd")).count);
  });

  it("exits with 0 and a reason when it finds nothing", () => {
    expect(runJson("detect animals.model animals/dog/dog-1.pcd --class giraffe")).toMatchObject({
      status: 0,
      lines: [{ detections: [], reason: expect.any(String) }],
    });
  });

  it("names a damaged model", () => {
    put("cut.model", fs.readFileSync(at("animals.model")).subarray(0, 500));
    expect(runJson("detect cut.model scene.pcd")).toEqual({
      status: 1,
      lines: [{ file: "cut.model", error: expect.stringContaining("cut.model") }],
    });
  });
});

describe("serve", () => {
  async function start(...flags) {
    const server = spawn(process.execPath, [COMMAND, "--json", ...flags]);
    onTestFinished(() => void server.kill());
    const [line] = await once(createInterface(server.stdout), "line");
    return JSON.parse(line);
  }

  it("is the default command, and takes another port when its own is busy", async () => {
    const [first, second] = [await start(), await start()];
    expect(second.port).not.toBe(first.port);
    expect(second.url).toBe(`http://127.0.0.1:${second.port}/`);
    expect((await fetch(second.url)).status).toBe(200);
    expect((await fetch(`${second.url}..%2flib%2fcli.js`)).status).toBe(404);
  });

  it("says so when the port it is given is busy", async () => {
    const blocker = createServer().listen(0, "127.0.0.1");
    onTestFinished(() => void blocker.close());
    await once(blocker, "listening");
    expect(run(`serve --port ${blocker.address().port}`)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("address already in use"),
    });
  });
});
