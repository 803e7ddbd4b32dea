import { InputError } from "../errors.ts";

export async function readE57(_name: string, _data: Blob, _onProgress: (fraction: number) => void): Promise<never> {
  throw new InputError(
    'E57 cannot be read. Convert it to LAZ or PLY: open and save it in CloudCompare, or run "pdal translate scan.e57 scan.laz".',
  );
}
