import { randomUUID } from "node:crypto";
import { rmSync, type Stats } from "node:fs";
import { access, chmod, constants, realpath, rename, stat, writeFile } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import type { Cloud } from "../core/cloud/cloud.ts";
import { InputError, UsageError } from "../core/errors.ts";
import { cloudWriter, type WriteOptions } from "../core/formats/formats.ts";
import { causeOf } from "./input.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function cannotWrite(path: string, error: unknown): InputError {
  return new InputError(`${path}: Cannot be written: ${causeOf(error)}.`);
}

export function statIfPresent(path: string): Promise<Stats | undefined> {
  return stat(path).catch(() => undefined);
}

/**
 * Checks, before the long work, that `path` can be written and is none of `inputs`. Gives the function that writes it.
 */
export async function prepareOutput(path: string, inputs: readonly string[]): Promise<(data: Blob) => Promise<void>> {
  const existing = await statIfPresent(path);
  for (const input of inputs) {
    const stats = existing && (await statIfPresent(input));
    if (stats && stats.dev === existing.dev && stats.ino === existing.ino) {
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

/** As `prepareOutput`, and checks that the name is that of a format. */
export async function prepareCloudOutput(
  path: string,
  inputs: readonly string[],
  options?: WriteOptions,
): Promise<(cloud: Cloud) => Promise<void>> {
  const encode = cloudWriter(path, options);
  const write = await prepareOutput(path, inputs);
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
