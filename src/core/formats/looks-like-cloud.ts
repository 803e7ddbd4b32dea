import { isCloudFile } from "./file-kinds.ts";

/** Whether a file in a folder or an archive is to be taken as a cloud. */
export async function looksLikeCloud(name: string, _data: Blob): Promise<boolean> {
  return isCloudFile(name) && !/\.(txt|asc|tsv|csv|bin|npy)$/i.test(name);
}
