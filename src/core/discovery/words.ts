import { gatherRows } from "../arrays.ts";
import { type Context, stage } from "../context.ts";
import { kMeans } from "../features/k-means.ts";
import { nearestRows } from "../features/nearest-rows.ts";
import { createRandom } from "../random.ts";
import type { Corpus } from "./lda/corpus.ts";
import { descriptorWidth } from "./recipe.ts";
import type { Recipe } from "./types.ts";

/** Few and coarse words, so that different objects of one class share them. */
const WORDS_PER_CHANNEL = 32;

/** Rounds each value to one of a few. Zero stays apart, as it marks an empty node. */
function roundToLevels(descriptors: Uint8Array, levels: number): Uint8Array {
  return descriptors.map((value) => Math.round((255 * Math.ceil((value * (levels - 1)) / 255)) / (levels - 1)));
}

function rowKeys(rows: Uint8Array, width: number): string[] {
  return Array.from({ length: rows.length / width }, (_, row) =>
    String.fromCharCode(...rows.subarray(row * width, (row + 1) * width)),
  );
}

function numberKeys(keys: readonly string[]): Map<string, number> {
  return new Map(keys.map((key, row) => [key, row]));
}

/** For each channel, the descriptors that are its words: cluster centres, or every rounded image that occurs. */
export async function learnVocabularies(
  descriptors: readonly Uint8Array[],
  recipe: Recipe,
  seed: number,
  context: Context,
): Promise<Uint8Array[]> {
  const random = createRandom(seed);
  const vocabularies: Uint8Array[] = [];
  for (const [index, channel] of recipe.channels.entries()) {
    const width = descriptorWidth(recipe, channel);
    if (recipe.levels === null) {
      const share = 1 / descriptors.length;
      const learning = stage(context, "Learning visual words", index * share, (index + 1) * share);
      vocabularies.push((await kMeans(descriptors[index], width, WORDS_PER_CHANNEL, random, learning)).centers);
    } else {
      const rounded = roundToLevels(descriptors[index], recipe.levels);
      vocabularies.push(gatherRows(rounded, width, [...numberKeys(rowKeys(rounded, width)).values()]));
    }
  }
  return vocabularies;
}

/** The number of each channel's first word, and last that of the word for descriptors that are in no vocabulary. */
export function firstWords(recipe: Recipe, vocabularies: readonly Uint8Array[]): number[] {
  const firsts = [0];
  for (const [index, channel] of recipe.channels.entries()) {
    firsts.push(firsts[index] + vocabularies[index].length / descriptorWidth(recipe, channel));
  }
  return firsts;
}

export function corpusOf(words: Uint32Array, recipe: Recipe, vocabularies: readonly Uint8Array[]): Corpus {
  const documentLength = recipe.keypoints * recipe.channels.length;
  const vocabularySize = firstWords(recipe, vocabularies)[vocabularies.length] + 1;
  return { words, documentLength, documents: words.length / documentLength, vocabularySize };
}

export function findWords(
  descriptors: readonly Uint8Array[],
  recipe: Recipe,
  vocabularies: readonly Uint8Array[],
): Uint32Array {
  const firsts = firstWords(recipe, vocabularies);
  const channels = recipe.channels.length;
  const words = new Uint32Array((descriptors[0].length / descriptorWidth(recipe, recipe.channels[0])) * channels);
  for (const [index, channel] of recipe.channels.entries()) {
    const own = lookUp(descriptors[index], vocabularies[index], descriptorWidth(recipe, channel), recipe.levels);
    for (let keypoint = 0; keypoint < own.length; keypoint++) {
      words[keypoint * channels + index] = own[keypoint] < 0 ? firsts[channels] : firsts[index] + own[keypoint];
    }
  }
  return words;
}

function lookUp(descriptors: Uint8Array, vocabulary: Uint8Array, width: number, levels: number | null): Int32Array {
  if (levels === null) return nearestRows(descriptors, vocabulary, width, 1).indices;
  const wordOfKey = numberKeys(rowKeys(vocabulary, width));
  return Int32Array.from(rowKeys(roundToLevels(descriptors, levels), width), (key) => wordOfKey.get(key) ?? -1);
}
