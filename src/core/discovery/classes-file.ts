import * as z from "zod";
import { InputError } from "../errors.ts";
import { readBytes } from "../formats/reading.ts";
import { descriptorWidth } from "./recipe.ts";
import { IMAGE_KINDS, type LearnedClasses, MOST_NODES_A_SIDE, MOST_TOPICS } from "./types.ts";
import { firstWords } from "./words.ts";

// A classes file is JSON: `LearnedClasses` with its arrays written out, after the format's name and version.
const FORMAT = "pointsight-classes";
const VERSION = 1;
const MOST_BYTES = 400_000_000;

const positive = z.number().positive();
const channelSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("image"), axis: z.enum(["up", "normal"]), support: positive, ofOwnSize: z.boolean() }),
  z.object({ kind: z.literal("place"), isUpright: z.boolean() }),
]);
const side = z
  .int()
  .min(2)
  .max(2 * MOST_NODES_A_SIDE);

export const classesSchema = z.object({
  names: z.array(z.string()).min(1).max(MOST_TOPICS),
  alpha: positive,
  beta: positive,
  recipe: z.object({
    size: positive,
    points: z.int().min(16).max(10_000),
    keypoints: z.int().min(1).max(256),
    channels: z.array(channelSchema).min(1).max(16),
    image: z.enum(IMAGE_KINDS),
    raster: z.object({ rows: side, columns: side }),
    levels: z.int().min(2).max(256).nullable(),
  }),
  vocabularies: z.array(z.array(z.int().min(0).max(255)).transform((bytes) => Uint8Array.from(bytes))),
  wordCounts: z.array(z.number().min(0).max(1e12)).transform((counts) => Float32Array.from(counts)),
});

export function encodeClasses({ vocabularies, wordCounts, ...rest }: LearnedClasses): Blob {
  const arrays = { vocabularies: vocabularies.map((bytes) => Array.from(bytes)), wordCounts: Array.from(wordCounts) };
  return new Blob([JSON.stringify({ format: FORMAT, version: VERSION, ...rest, ...arrays })]);
}

export function sizesAgree({ recipe, vocabularies, wordCounts, names }: LearnedClasses): boolean {
  if (vocabularies.length !== recipe.channels.length) return false;
  const hasWholeRows = recipe.channels.every(
    (channel, index) =>
      vocabularies[index].length > 0 && vocabularies[index].length % descriptorWidth(recipe, channel) === 0,
  );
  return (
    hasWholeRows && wordCounts.length === (firstWords(recipe, vocabularies)[vocabularies.length] + 1) * names.length
  );
}

export async function decodeClasses(name: string, data: Blob): Promise<LearnedClasses> {
  const refuse = (cause: string): never => {
    throw new InputError(`${name}: ${cause}`);
  };
  if (!new TextDecoder().decode(await readBytes(data, 0, 256)).includes(FORMAT))
    refuse("It is not a file of saved classes.");
  if (data.size > MOST_BYTES) refuse(`It is larger than ${MOST_BYTES / 1e6} MB, the limit for saved classes.`);
  const content = await new Response(data).json().catch(() => refuse("It is cut short or damaged."));
  if (content?.version > VERSION)
    refuse(`It is of version ${content.version}, from a newer Pointsight. This one reads version ${VERSION}.`);
  const { data: classes, error } = classesSchema.safeParse(content);
  if (!classes) return refuse(`It is damaged at "${error.issues[0].path.join(".")}".`);
  return sizesAgree(classes) ? classes : refuse("It is damaged: its arrays do not fit together.");
}
