import type { Cloud } from "../cloud/cloud.ts";
import { InputError } from "../errors.ts";

export async function readE57(_name: string, _data: Blob, _onProgress: (fraction: number) => void): Promise<Cloud> {
  throw new InputError("E57 is not supported.");
}
