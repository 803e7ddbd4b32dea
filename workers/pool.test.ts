import { createHash } from "node:crypto";
import { afterEach, describe, expect, test, vi } from "vitest";
import { InputError, UsageError } from "../dist/lib/index.js";
import { startWorkers } from "../dist/lib/node.js";
import { generateClutteredScene } from "../src/core/synthetic/clutter.ts";
import { generateDetectionExample } from "../src/core/synthetic/examples.ts";
import { generateRoomScans } from "../src/core/synthetic/room.ts";
import { JOBS } from "../src/jobs/jobs.ts";
import { cloudOf } from "../test/shapes.ts";
import { mapLeaves } from "./buffers.ts";
import { copyInSlices } from "./copy-input.ts";
import { WorkerPool } from "./pool.ts";
import { serve } from "./service.ts";

const { training, scene } = generateDetectionExample(0);
const { scene: picture } = generateClutteredScene(training.slice(2, 4), { seed: 0, clutter: 2, columns: 240 });
const pools = [];
const started = (threads) => pools[pools.push(startWorkers(threads)) - 1];
const fingerprint = (value) =>
  mapLeaves(value, (leaf) => (ArrayBuffer.isView(leaf) ? createHash("sha1").update(leaf).digest("hex") : leaf));

afterEach(() => {
  for (const pool of pools.splice(0)) pool.close();
});

describe("the built workers", () => {
  test("give the same bits with one thread or three, and keep nothing between jobs", async () => {
    const runAll = async (pool) => {
      const { result: model } = await pool.run("train", training.slice(2, 4), { voxel: 0.035 });
      const { result: found } = await pool.run("detect", { model, scene });
      const { result: posed } = await pool.run("detect", { model, scene: picture });
      return fingerprint([model, found, posed, (await pool.run("features", scene)).result]);
    };
    const three = started(3);
    const expected = await runAll(started(1));
    expect(await runAll(three)).toEqual(expected);
    expect(await runAll(three)).toEqual(expected);
  });

  test("align and merge to the same bits with one thread or three, also in a hard search", async () => {
    const rooms = generateRoomScans({ seed: 1, stations: 3, points: 8000 }).map(({ cloud }) => cloud);
    const runAll = async (pool) =>
      fingerprint([
        (await pool.run("register", { source: training[0].cloud, target: rooms[0] })).result,
        (await pool.run("register", { source: rooms[1], target: rooms[0] })).result,
        (await pool.run("register", { source: rooms[1], target: rooms[0] }, { method: "fgr" })).result,
        (await pool.run("merge", rooms)).result,
      ]);
    expect(await runAll(started(3))).toEqual(await runAll(started(1)));
  });

  test("report progress that only rises", async () => {
    const reports = [];
    await started(2).run(
      "train",
      training.slice(0, 1),
      {},
      { onProgress: (stage, fraction) => reports.push({ stage, fraction }) },
    );
    const fractions = reports.map(({ fraction }) => fraction);
    expect(reports.map(({ stage }) => stage)).toEqual(
      expect.arrayContaining(["Describing shapes", "Learning visual words"]),
    );
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  });

  test("cancel a running job without waiting for it, and run the one queued behind it", async () => {
    const pool = started(2);
    const controller = new AbortController();
    const cancelled = pool.run(
      "train",
      training,
      {},
      { signal: controller.signal, onProgress: () => controller.abort() },
    );
    const queued = pool.run("info", scene);
    await expect(cancelled).rejects.toMatchObject({ name: "AbortError" });
    expect((await queued).result.points).toBe(scene.count);
  });

  test("keep the class and message of an error, and the caller's data", async () => {
    const pool = started(2);
    const tiny = cloudOf([[0, 0, 0]], "tiny.pcd");
    await expect(pool.run("features", tiny)).rejects.toBeInstanceOf(InputError);
    await expect(pool.run("features", scene, { voxel: -1 })).rejects.toBeInstanceOf(UsageError);
    await expect(pool.run("train", training, { normalRadius: 1e-6 })).rejects.toThrow(/too few of its keypoints/);
    expect((await pool.run("train", training.slice(2, 4))).result.classes).toHaveLength(2);
    expect(tiny.positions).toHaveLength(3);
  });

  test("reject what is unfinished when they are closed", async () => {
    const pool = started(1);
    const running = pool.run("train", training);
    pool.close();
    await expect(running).rejects.toThrow("closed");
  });
});

test("a worker that dies fails its job with the cause, and is replaced", async () => {
  let spawned = 0;
  const pool = new WorkerPool((port, onFailure) => {
    if (spawned++ === 0) setTimeout(() => onFailure("out of memory"), 20);
    else serve(port);
    return () => port.close();
  }, 1);
  pools.push(pool);
  await expect(pool.run("info", scene)).rejects.toThrow("A worker stopped: out of memory");
  expect((await pool.run("info", scene)).result.points).toBe(scene.count);
});

test("a job that runs out of memory says so, and the next one gets new workers", async () => {
  let spawned = 0;
  const pool = new WorkerPool((port) => {
    spawned++;
    serve(port);
    return () => port.close();
  }, 1);
  pools.push(pool);
  const failure = new RangeError("Array buffer allocation failed");
  vi.spyOn(JOBS.info, "run").mockRejectedValueOnce(failure);
  await expect(pool.run("info", scene)).rejects.toThrow("not enough memory");
  expect((await pool.run("info", scene)).result.points).toBe(scene.count);
  expect(spawned).toBe(2);
});

test("a large input is copied whole, each array once, with pauses between its slices", async () => {
  const values = new Float64Array(2_000_000).map((_, index) => index);
  let pauses = 0;
  const signal = { throwIfAborted: () => pauses++ };
  const { copy, buffers } = await copyInSlices(
    { a: values, again: [values], part: values.subarray(5, 7), n: 1 },
    signal,
  );
  expect(fingerprint(copy)).toEqual(fingerprint({ a: values, again: [values], part: Float64Array.of(5, 6), n: 1 }));
  expect(buffers.map(({ byteLength }) => byteLength)).toEqual([16_000_000, 16]);
  expect(buffers.includes(values.buffer)).toBe(false);
  expect(pauses).toBe(4);
});
