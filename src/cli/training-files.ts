import { readdir, realpath } from "node:fs/promises";
import { join, relative, resolve, sep } from "node:path";
import { guessClassNames } from "../core/detection/class-name.ts";
import { InputError, UsageError } from "../core/errors.ts";
import { isCloudFile } from "../core/formats/file-kinds.ts";
import { cannotRead } from "./input.ts";
import { statIfPresent } from "./output.ts";
import { printMessage, type Report } from "./report.ts";

export interface TrainingFile {
  readonly className: string;
  readonly path: string;
}

/** A file whose class may be left to guess. */
type Candidate = Pick<TrainingFile, "path"> & Partial<TrainingFile>;

/** The files that `CLASS=FILE`, `CLASS=DIR`, `DIR` and `FILE` arguments name, in their order. */
export async function listTrainingFiles(sources: readonly string[], report: Report): Promise<TrainingFile[]> {
  const candidates: Candidate[] = [];
  for (const source of sources) {
    const { className, path } = await splitSource(source);
    const isFolder = (await statIfPresent(path))?.isDirectory();
    const found = isFolder ? await report.attempt(path, () => listFolder(path, className)) : [{ className, path }];
    candidates.push(...(found ?? []));
  }
  const guesses = guessClassNames(
    candidates.filter(({ className }) => !className).map(({ path }) => resolve(path)),
  ).values();
  return candidates.map(({ className, path }) => ({ className: className ?? (guesses.next().value as string), path }));
}

/** An existing path is taken whole, even with a "=" in it. */
async function splitSource(source: string): Promise<Candidate> {
  const equals = source.indexOf("=");
  if (equals < 0 || (await statIfPresent(source))) return { path: source };
  const [className, path] = [source.slice(0, equals).trim(), source.slice(equals + 1)];
  if (!className || !path) throw new UsageError(`"${source}" is not of the form CLASS=FILE.`);
  return { className, path };
}

async function listFolder(folder: string, className: string | undefined): Promise<Candidate[]> {
  const paths = await findClouds(folder).catch((error) => {
    throw cannotRead(error.path ?? folder, error);
  });
  if (paths.length === 0) throw new InputError(`${folder}: The folder holds no point clouds.`);
  if (className) return paths.map((path) => ({ className, path }));

  const inClassFolders = paths.flatMap((path) => {
    const [first, ...rest] = relative(folder, path).split(sep);
    return rest.length > 0 ? { className: first, path } : [];
  });
  if (inClassFolders.length === 0) return paths.map((path) => ({ path }));
  for (const path of paths.filter((path) => !relative(folder, path).includes(sep))) {
    printMessage(`${path} is skipped: it is in no class's folder.`);
  }
  return inClassFolders;
}

/** The clouds below a folder, sorted and without hidden ones. Links are followed, except back into `ancestors`. */
async function findClouds(folder: string, ancestors: readonly string[] = []): Promise<string[]> {
  const realFolder = await realpath(folder);
  if (ancestors.includes(realFolder)) return [];
  const names = (await readdir(folder)).filter((name) => !name.startsWith(".")).sort();
  const found = names.map(async (name) => {
    const path = join(folder, name);
    if ((await statIfPresent(path))?.isDirectory()) return findClouds(path, [...ancestors, realFolder]);
    return isCloudFile(name) ? [path] : [];
  });
  return (await Promise.all(found)).flat();
}
