import { InputError } from "../errors.ts";
import { isGzip, isHidden, isZip, withoutGzip } from "./archive-names.ts";
import { hasSharedExtension, isCloudFile } from "./file-kinds.ts";
import { collect, gunzip, piecesOf } from "./inflate.ts";
import { looksLikeCloud } from "./looks-like-cloud.ts";
import { MAX_BYTES } from "./reading.ts";
import { checkMembers, listZip, readZipMember, type ZipMember } from "./zip.ts";

type OnProgress = (fraction: number) => void;

/** Enough to tell a cloud by, and a whole number of KITTI's points of four, five or six values. */
const TELLING_BYTES = 240 * 512;

async function naming<Value>(name: string, work: () => Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name}: ${error.message}`) : error;
  }
}

/** Whether a file in a folder or a zip is to be taken as a cloud. It is opened only if its name leaves that open. */
export async function holdsCloud(name: string, open: () => Promise<Blob>): Promise<boolean> {
  const inner = withoutGzip(name);
  if (!isCloudFile(inner)) return false;
  if (!hasSharedExtension(inner)) return true;
  try {
    const data = await open();
    if (!isGzip(name)) return await looksLikeCloud(name, data);
    return await looksLikeCloud(inner, (await collect(gunzip(piecesOf(data)), TELLING_BYTES)).slice(0, TELLING_BYTES));
  } catch {
    // It may be a cloud, and the attempt to read it will say what is wrong.
    return true;
  }
}

/**
 * The clouds in a zip, and the members whose names end in `otherExtension`, in the order of a folder's listing. A zip
 * within is listed too, since it may hold clouds: reading it says that it is not opened.
 */
export function listArchive(name: string, zip: Blob, otherExtension?: string): Promise<ZipMember[]> {
  const isTakenByName = (path: string): boolean => isZip(path) || (!!otherExtension && path.endsWith(otherExtension));
  return naming(name, async () => {
    // Of members with one name the last counts, as when they are unpacked.
    const byPath = new Map((await listZip(zip)).map((member) => [member.path, member]));
    const candidates = [...byPath.values()].filter(
      ({ path }) => !isHidden(path) && (isTakenByName(path) || isCloudFile(withoutGzip(path))),
    );
    checkMembers(candidates);
    const members: ZipMember[] = [];
    for (const member of candidates) {
      const { path } = member;
      if (isTakenByName(path) || (await holdsCloud(path, () => readZipMember(zip, member)))) members.push(member);
    }
    if (members.length === 0) throw new InputError("The zip holds no point clouds.");
    const sortKey = ({ path }: ZipMember): string => path.replaceAll("/", "\0");
    return members.sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
  });
}

/** The content of a file, or of its `member` if it is a zip, with a gzip around it taken off. */
export function unpack(name: string, data: Blob, member?: ZipMember, onProgress?: OnProgress): Promise<Blob> {
  return naming(name, async () => {
    if (member && isZip(name)) throw new InputError("A zip inside a zip is not opened. Unpack the outer one first.");
    const content = member ? await readZipMember(data, member, onProgress) : data;
    // A browser may inflate a download and leave its name as it was.
    if (!isGzip(name) || (await content.slice(0, 1).text()) !== "\x1f") return content;
    const inflated = await collect(gunzip(piecesOf(content, onProgress)), MAX_BYTES);
    if (inflated.size > MAX_BYTES)
      throw new InputError(`It inflates past the limit of ${MAX_BYTES / 1e9} GB. Split it.`);
    return inflated;
  });
}
