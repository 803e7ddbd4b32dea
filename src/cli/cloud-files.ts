import { readdir, realpath } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../core/errors.ts";
import { isHidden, isZip } from "../core/formats/archive-names.ts";
import { holdsCloud, listArchive, unpack } from "../core/formats/archives.ts";
import type { ZipMember } from "../core/formats/zip.ts";
import { cannotRead, openInput, statIfPresent } from "./disk.ts";
import { showProgress } from "./report.ts";

interface Archive {
  readonly data: Blob;
  readonly members: ReadonlyMap<string, ZipMember>;
}

/** By path, so that a zip's directory is read once however many of its members are. */
const archives = new Map<string, Archive>();

async function openArchive(path: string): Promise<Archive> {
  const known = archives.get(path);
  if (known) return known;
  const data = await openInput(path);
  const members = new Map((await listArchive(path, data)).map((member) => [member.path, member]));
  archives.set(path, { data, members });
  return { data, members };
}

/** The clouds in a folder or a zip, a member being `ZIP/MEMBER`. Undefined for any other path. */
export async function listContainer(path: string): Promise<string[] | undefined> {
  const stats = await statIfPresent(path);
  if (stats?.isFile() && isZip(path))
    return [...(await openArchive(path)).members.keys()].map((inner) => `${path}/${inner}`);
  if (!stats?.isDirectory()) return undefined;
  const files = await findFiles(path).catch((error) => {
    throw cannotRead(error.path ?? path, error);
  });
  const clouds: string[] = [];
  for (const file of files) if (await holdsCloud(file, () => openInput(file))) clouds.push(file);
  if (clouds.length > 0) return clouds;
  const hint = files.some(isZip) ? " To open its zips, name them themselves." : "";
  throw new InputError(`${path}: The folder holds no point clouds.${hint}`);
}

/** Puts the clouds of each folder and zip in its place. One that is unusable stays, and reading it says why. */
export async function listCloudFiles(paths: readonly string[]): Promise<string[]> {
  const lists: string[][] = [];
  for (const path of paths) lists.push((await listContainer(path).catch(() => undefined)) ?? [path]);
  return lists.flat();
}

/** The zip that a path such as `scans.zip/first.las` leads into, or else the path itself. */
export async function fileOnDisk(path: string): Promise<string> {
  for (const { index } of path.matchAll(/(?<=\.zip)[\\/]/gi)) {
    if ((await statIfPresent(path.slice(0, index)))?.isFile()) return path.slice(0, index);
  }
  return path;
}

/** The content of a file or a zip's member, inflated in memory where it is compressed. */
export async function openCloudData(path: string): Promise<Blob> {
  const onProgress = (fraction: number): void => showProgress(`Unpacking ${path}`, fraction);
  const file = await fileOnDisk(path);
  if (file === path) return unpack(path, await openInput(path), undefined, onProgress);
  const { data, members } = await openArchive(file);
  const member = members.get(
    path
      .slice(file.length + 1)
      .replaceAll("\\", "/")
      .normalize(),
  );
  if (!member) throw new InputError(`${path}: The zip holds no point cloud of this name.`);
  return unpack(path, data, member, onProgress);
}

/** The files below a folder, sorted and without hidden ones. Links are followed, except back into `ancestors`. */
async function findFiles(folder: string, ancestors: readonly string[] = []): Promise<string[]> {
  const realFolder = await realpath(folder);
  if (ancestors.includes(realFolder)) return [];
  const names = (await readdir(folder)).filter((name) => !isHidden(name)).sort();
  const found = names.map(async (name) => {
    const path = join(folder, name);
    return (await statIfPresent(path))?.isDirectory() ? findFiles(path, [...ancestors, realFolder]) : [path];
  });
  return (await Promise.all(found)).flat();
}
