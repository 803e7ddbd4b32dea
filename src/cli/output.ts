import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { access, chmod, constants, realpath, rename, writeFile } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import type { Cloud } from "../core/cloud/cloud.ts";
import { InputError, UsageError } from "../core/errors.ts";
import { cloudWriter, type WriteOptions } from "../core/formats/formats.ts";
import { looksLikeCloud } from "../core/formats/looks-like-cloud.ts";
import { causeOf, openInput, statIfPresent } from "./disk.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function cannotWrite(path: string, error: unknown): InputError {
  return new InputError(`${path}: Cannot be written: ${causeOf(error)}.`);
}

export async function isSameFile(first: string, second: string): Promise<boolean> {
  const [a, b] = await Promise.all([first, second].map(statIfPresent));
  return a !== undefined && a.dev === b?.dev && a.ino === b.ino;
}

type Write = (data: Blob) => Promise<void>;

/** As `prepareFile`, for a model or a pose, which must not take the place of a cloud. */
export async function prepareOutput(path: string, inputs: readonly string[]): Promise<Write> {
  const write = await prepareFile(path, inputs);
  // Forgetting the model's name in `-o *.bin` would otherwise cost the first cloud.
  const existing = await openInput(path).catch(() => undefined);
  if (existing && (await looksLikeCloud(path, existing))) {
    throw new UsageError(`${path} holds a cloud. Give the output another name.`);
  }
  return write;
}

/**
 * Checks, before the long work, that `path` can be written and is none of `inputs`. Gives the function that writes it.
 */
export async function prepareFile(path: string, inputs: readonly string[]): Promise<Write> {
  const existing = await statIfPresent(path);
  for (const input of existing ? inputs : []) {
    if (await isSameFile(path, input)) {
      throw new UsageError(`${path} is also an input. Give the output another name.`);
    }
  }
  // A device or a pipe is written to, never replaced.
  const isReplaceable = !existing || existing.isFile();
  const target = existing?.isFile() ? await realpath(path) : path;
  try {
    if (existing?.isDirectory() || /(^|[\\/])$/.test(path)) throw new Error("it names a folder");
    if (existing) await access(target, constants.W_OK);
    if (isReplaceable) await withTemporaryBeside(target, (temporary) => writeFile(temporary, ""));
  } catch (error) {
    throw cannotWrite(path, error);
  }
  return async (data) => {
    try {
      await (isReplaceable ? replaceWhole(target, data, existing?.mode) : writeFile(target, data.stream()));
    } catch (error) {
      throw cannotWrite(path, error);
    }
  };
}

/** As `prepareFile`, and checks that the name and the encoding are those of a format. */
export async function prepareCloudOutput(
  path: string,
  inputs: readonly string[],
  options?: WriteOptions,
): Promise<(cloud: Cloud) => Promise<void>> {
  const encode = cloudWriter(path, options);
  const write = await prepareFile(path, inputs);
  return (cloud) => write(encode(cloud));
}

/** The name itself for one file; otherwise with -1, -2 and so on before its extension. None without a name. */
export function numberedNames(name: string | undefined, count: number): string[] {
  if (name === undefined) return [];
  if (count === 1) return [name];
  const extension = extname(name);
  const stem = name.slice(0, name.length - extension.length);
  return Array.from({ length: count }, (_, index) => `${stem}-${index + 1}${extension}`);
}

/** The target holds its old content or all of the new, whenever the program stops. */
function replaceWhole(target: string, data: Blob, mode: number | undefined): Promise<void> {
  return withTemporaryBeside(target, async (temporary) => {
    await writeFile(temporary, data.stream());
    if (mode !== undefined) await chmod(temporary, mode);
    await rename(temporary, target);
  });
}

/** Lends a file name in the target's folder, and leaves no file of that name behind. */
async function withTemporaryBeside(target: string, use: (temporary: string) => Promise<void>): Promise<void> {
  const temporary = join(dirname(target), `.pointsight-${randomUUID()}.tmp`);
  const cleanUp = (): void => {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
    rmSync(temporary, { force: true });
  };
  const stop = (signal: NodeJS.Signals): void => {
    cleanUp();
    process.kill(process.pid, signal);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  await use(temporary).finally(cleanUp);
}
