import type { Cloud } from "../../cloud/cloud.ts";
import { InputError } from "../../errors.ts";

export async function readLas(_name: string, _data: Blob, _onProgress: (fraction: number) => void): Promise<Cloud> {
  throw new InputError("LAS is not supported.");
}
