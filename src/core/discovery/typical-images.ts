import { rounded } from "../text.ts";
import { FLAT_NODE } from "./describe.ts";
import { descriptorWidth } from "./recipe.ts";
import { wordProbabilities } from "./topics.ts";
import type { LearnedClasses, Recipe, TypicalImage } from "./types.ts";
import { firstWords } from "./words.ts";

/** A class shows about so many, shared among the channels. */
const IMAGES_PER_CLASS = 4;

/** Undoes the making of a descriptor. */
function decode(row: Uint8Array, { image, raster }: Recipe): Pick<TypicalImage, "density" | "angles"> {
  const nodes = raster.rows * raster.columns;
  const first = Array.from(row.subarray(0, nodes), (byte) => byte / 255);
  if (image === "enhanced-spin") {
    const angles = first.map((value) => Math.max(0, value - FLAT_NODE) / (1 - FLAT_NODE));
    return { density: first.map((value) => Math.min(1, value / FLAT_NODE)), angles };
  }
  const shares = first.map((value, node) => value ** 2 + (image === "both" ? (row[nodes + node] / 255) ** 2 : 0));
  const fullest = Math.max(...shares) || 1;
  const angles = image === "both" ? first.map((value, node) => value ** 2 / (shares[node] || 1)) : null;
  return { density: shares.map((share) => share / fullest), angles };
}

/** For each class, the images that are both common in it and rare in the others: those with the greatest φ·log(φ / mean φ). */
export function typicalImages({
  names,
  recipe,
  vocabularies,
  wordCounts,
  alpha,
  beta,
}: LearnedClasses): TypicalImage[] {
  const topics = names.length;
  const probabilities = wordProbabilities(wordCounts, { topics, alpha, beta });
  const firsts = firstWords(recipe, vocabularies);
  const perChannel = Math.ceil(IMAGES_PER_CLASS / recipe.channels.filter(({ kind }) => kind === "image").length);
  return names.flatMap((_, topic) =>
    recipe.channels.flatMap((channel, index) => {
      if (channel.kind !== "image") return [];
      const width = descriptorWidth(recipe, channel);
      const relevance = Array.from({ length: firsts[index + 1] - firsts[index] }, (_, word) => {
        const all = probabilities.subarray((firsts[index] + word) * topics, (firsts[index] + word + 1) * topics);
        return all[topic] * Math.log((topics * all[topic]) / all.reduce((sum, probability) => sum + probability));
      });
      const support = channel.ofOwnSize ? `${channel.support} of the object's size` : rounded(channel.support, 2);
      const title = `About the ${channel.axis === "up" ? "up axis" : "normal"}, support ${support}`;
      return [...relevance.keys()]
        .sort((a, b) => relevance[b] - relevance[a])
        .slice(0, perChannel)
        .map((word) => ({
          topic,
          title,
          ...recipe.raster,
          ...decode(vocabularies[index].subarray(word * width), recipe),
        }));
    }),
  );
}
