import { relative, resolve, sep } from "node:path";
import { requireAnalysable } from "../core/cloud/checks.ts";
import { guessClassNames } from "../core/detection/class-name.ts";
import type { TrainingExample } from "../core/detection/types.ts";
import { UsageError } from "../core/errors.ts";
import { isZip, withoutGzip } from "../core/formats/archive-names.ts";
import { fileOnDisk, listContainer } from "./cloud-files.ts";
import { statIfPresent } from "./disk.ts";
import { readCloudFile } from "./input.ts";
import { printMessage, type Report } from "./report.ts";

export interface TrainingFile {
  readonly className: string;
  readonly path: string;
}

/** A file whose class may be left to guess. */
type Candidate = Pick<TrainingFile, "path"> & Partial<TrainingFile>;

/** The files that `CLASS=FILE`, `CLASS=DIR`, `DIR` and `FILE` arguments name, in their order. A zip is as a folder. */
export async function listTrainingFiles(sources: readonly string[], report: Report): Promise<TrainingFile[]> {
  const candidates: Candidate[] = [];
  for (const source of sources) {
    const { className, path } = await splitSource(source);
    for (const found of (await report.attempt(path, () => listSource(path, className))) ?? []) candidates.push(found);
  }
  const guesses = guessClassNames(
    candidates
      .filter(({ className }) => !className)
      .map(({ path }) => withoutGzip(resolve(path)).replace(/\.zip(?=[\\/])/gi, "")),
  ).values();
  return candidates.map(({ className, path }) => ({ className: className ?? (guesses.next().value as string), path }));
}

/** An existing path is taken whole, even with a "=" in it. */
async function splitSource(source: string): Promise<Candidate> {
  const equals = source.indexOf("=");
  if (equals < 0 || (await statIfPresent(await fileOnDisk(source)))) return { path: source };
  const [className, path] = [source.slice(0, equals).trim(), source.slice(equals + 1)];
  if (!className || !path) throw new UsageError(`"${source}" is not of the form CLASS=FILE.`);
  return { className, path };
}

async function listSource(source: string, className: string | undefined): Promise<Candidate[]> {
  const paths = await listContainer(source);
  if (!paths || className) return (paths ?? [source]).map((path) => ({ className, path }));

  let files = paths.map((path) => ({ path, folders: relative(source, path).split(sep).slice(0, -1) }));
  // Zipping the folder that holds the classes puts them one level down.
  if (isZip(source) && isWrapped(files.map(({ folders }) => folders))) {
    files = files.map(({ path, folders }) => ({ path, folders: folders.slice(1) }));
  }
  const inClassFolders = files.flatMap(({ path, folders: [className] }) => (className ? { className, path } : []));
  if (inClassFolders.length === 0) return paths.map((path) => ({ path }));
  for (const { path, folders } of files) {
    if (folders.length === 0) printMessage(`${path} is skipped: it is in no class's folder.`);
  }
  return inClassFolders;
}

/** Whether all files lie in one and the same folder. */
function isWrapped(folderLists: readonly (readonly string[])[]): boolean {
  return folderLists.every(([first]) => first !== undefined && first === folderLists[0][0]);
}

/** Reports the files that cannot be used, and leaves them out. */
export async function readExamples(
  files: readonly TrainingFile[],
  leastPoints: number,
  report: Report,
): Promise<TrainingExample[]> {
  const examples: TrainingExample[] = [];
  for (const { className, path } of files) {
    await report.attempt(path, async () => {
      const cloud = await readCloudFile(path);
      requireAnalysable(cloud, leastPoints);
      examples.push({ className, cloud });
    });
  }
  return examples;
}
