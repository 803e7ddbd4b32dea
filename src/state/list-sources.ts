import { MODEL_EXTENSION } from "../core/detection/model-file.ts";
import { isGzip, isHidden, isZip, withoutGzip } from "../core/formats/archive-names.ts";
import type { ZipMember } from "../core/formats/zip.ts";
import { withoutExtension } from "../core/text.ts";
import type { Work } from "./activity.ts";
import type { IncomingFile } from "./incoming-file.ts";
import { isWeightsName } from "./learning/learning.ts";
import { showMessage } from "./messages.ts";
import { holdsProject } from "./project/open-project.ts";

/** A file to open, which may have to be inflated first. */
export interface Source {
  /** A zip counts as a folder of its name. */
  readonly path: string;
  load(): Promise<Blob>;
}

/** What a drop stands for, in order of name. A zip that cannot be opened gets a message. */
export async function listSources(work: Work, files: readonly IncomingFile[]): Promise<Source[]> {
  const sources: Source[] = [];
  const unpack = async (name: string, data: Blob, member?: ZipMember): Promise<Blob> =>
    (await work.run("unpack", { name, data, member })).result;
  let hasTried = false;
  for (const { path, data } of files) {
    if (!(await isWanted({ path, data }))) continue;
    hasTried = true;
    await work.attempt(async () => {
      if (!isZip(path) || (await holdsProject(path, data))) {
        sources.push({ path: withoutGzip(path), load: async () => (isGzip(path) ? unpack(path, data) : data) });
        return;
      }
      for (const member of (await work.run("listZip", { name: path, data })).result) {
        const load = (): Promise<Blob> => unpack(`${path}/${member.path}`, data, member);
        sources.push({ path: `${withoutExtension(path)}/${withoutGzip(member.path)}`, load });
      }
    });
  }
  if (!hasTried) {
    const hasZips = files.some(({ path }) => isZip(path));
    showMessage(
      `The folder has no point clouds or models.${hasZips ? " To open its zips, drop them themselves." : ""}`,
    );
  }
  const { compare } = new Intl.Collator("en", { numeric: true });
  return sources.sort((a, b) => compare(a.path, b.path));
}

/** A file that was chosen by itself is always tried. Folders hold all sorts, which are passed over in silence. */
async function isWanted({ path, data }: IncomingFile): Promise<boolean> {
  if (!path.includes("/")) return true;
  if (isHidden(path.slice(path.indexOf("/")))) return false;
  const { holdsCloud } = await import("../core/formats/archives.ts");
  return path.endsWith(MODEL_EXTENSION) || isWeightsName(path) || holdsCloud(path, async () => data);
}
