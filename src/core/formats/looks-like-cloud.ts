import { InputError } from "../errors.ts";
import { hasSharedExtension, isCloudFile } from "./file-kinds.ts";

/**
 * Whether a file in a folder or an archive is to be taken as a cloud. Notes, labels and calibrations have the same
 * extensions as some clouds, so the first kilobytes of such a file decide.
 */
export async function looksLikeCloud(name: string, data: Blob): Promise<boolean> {
  if (!hasSharedExtension(name)) return isCloudFile(name);
  const { holdsPoints } = await import("./sniff.ts");
  return holdsPoints(name, data).catch((error) => {
    if (error instanceof InputError) return false;
    throw error;
  });
}
