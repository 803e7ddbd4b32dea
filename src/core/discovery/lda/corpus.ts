/** Documents of one length, end to end. */
export interface Corpus {
  readonly words: Uint32Array;
  readonly documents: number;
  readonly documentLength: number;
  readonly vocabularySize: number;
}

/** The words that each document has, and how often. Document `d` owns the entries from `starts[d]` up to `starts[d + 1]`. */
export interface Histograms {
  readonly starts: Uint32Array;
  readonly words: Uint32Array;
  readonly counts: Float32Array;
  readonly vocabularySize: number;
}

export function countWords({ words, documents, documentLength, vocabularySize }: Corpus): Histograms {
  const starts = new Uint32Array(documents + 1);
  const distinct = new Uint32Array(words.length);
  const counts = new Float32Array(words.length);
  const entryOfWord = new Int32Array(vocabularySize).fill(-1);
  let entries = 0;
  for (let document = 0; document < documents; document++) {
    for (let token = document * documentLength; token < (document + 1) * documentLength; token++) {
      const word = words[token];
      if (entryOfWord[word] < starts[document]) {
        entryOfWord[word] = entries;
        distinct[entries++] = word;
      }
      counts[entryOfWord[word]]++;
    }
    starts[document + 1] = entries;
  }
  return { starts, words: distinct.slice(0, entries), counts: counts.slice(0, entries), vocabularySize };
}

/** Σ min(fᵢ, gᵢ) of the normalised histograms, taken from 1, for the documents from `start` up to `end` with each before it. */
export function intersectionDistances(
  { starts, words, counts, vocabularySize }: Histograms,
  start: number,
  end: number,
): Float32Array {
  const distances = new Float32Array((end * (end - 1) - start * (start - 1)) / 2);
  const own = new Float32Array(vocabularySize);
  for (let document = start, at = 0; document < end; document++) {
    let length = 0;
    for (let entry = starts[document]; entry < starts[document + 1]; entry++) {
      own[words[entry]] = counts[entry];
      length += counts[entry];
    }
    for (let other = 0; other < document; other++) {
      let twiceShared = 0;
      for (let entry = starts[other]; entry < starts[other + 1]; entry++) {
        const count = own[words[entry]];
        // 2·min(a, b) without a branch.
        twiceShared += count + counts[entry] - Math.abs(count - counts[entry]);
      }
      distances[at++] = 1 - twiceShared / (2 * length);
    }
    for (let entry = starts[document]; entry < starts[document + 1]; entry++) own[words[entry]] = 0;
  }
  return distances;
}

/** Where those distances hold that of two different documents. */
export function pairIndex(first: number, second: number): number {
  return first > second ? (first * (first - 1)) / 2 + second : (second * (second - 1)) / 2 + first;
}
