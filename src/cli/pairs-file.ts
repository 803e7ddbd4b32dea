import { dirname, isAbsolute, join } from "node:path";
import * as z from "zod";
import { InputError } from "../core/errors.ts";
import { openInput } from "./disk.ts";

const EXAMPLE = '{"source": "a.pcd", "target": "b.pcd"}';
/** Enough for over 100,000 pairs with their true poses. */
const MAX_PAIRS_FILE_BYTES = 1 << 26;

const PAIR = z.object({ source: z.string().min(1), target: z.string().min(1) });

type Names = z.output<typeof PAIR>;

export interface PairFiles {
  /** As the user wrote them. */
  readonly names: Names;
  /** From the working folder. */
  readonly paths: Names;
}

/** The pairs of a JSON list, in order. An entry that names no pair gives an error in its place. */
export async function readPairsFile(path: string): Promise<(PairFiles | InputError)[]> {
  const locate = (name: string): string => (isAbsolute(name) ? name : join(dirname(path), name));
  return (await readList(path)).map((entry, index) => {
    const names = PAIR.safeParse(entry).data;
    if (!names) return new InputError(`${path}: Pair ${index + 1} does not name its files as in ${EXAMPLE}.`);
    return { names, paths: { source: locate(names.source), target: locate(names.target) } };
  });
}

async function readList(path: string): Promise<unknown[]> {
  const fault = (cause: string): InputError =>
    new InputError(`${path}: ${cause}. A pairs file is JSON in UTF-8, such as [${EXAMPLE}].`);
  const data = await openInput(path);
  if (data.size > MAX_PAIRS_FILE_BYTES) throw fault("The file is too large");
  const list: unknown = await new Response(data).json().catch(({ message }: Error) => {
    throw fault(message.replace(/\s+/g, " "));
  });
  if (!Array.isArray(list)) throw fault("It is not a list");
  if (list.length === 0) throw fault("The list is empty");
  return list;
}
