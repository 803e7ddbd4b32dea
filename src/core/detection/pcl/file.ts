import { InputError } from "../../errors.ts";
import { FPFH_LENGTH } from "../../features/fpfh.ts";
import { counted } from "../../text.ts";
import { MOST_INSTANCES } from "../model-layout.ts";
import { MOST_CLASSES, MOST_WORDS } from "../train.ts";
import { ModelText, type Rule, wholeNumber } from "./text.ts";

/** What PCL's `ISMModel::saveModelToFile` writes, in its order. PCL calls a word a cluster, and an instance a word. */
export interface PclFile {
  /** Word `v`'s for class `c` is at `c × words + v`. */
  readonly statisticalWeights: Float32Array;
  readonly learnedWeights: Float32Array;
  readonly classes: Uint16Array;
  /** NaN for a class id that no cloud had. */
  readonly sigmas: Float32Array;
  /** NaN where PCL's vote frame is undefined. */
  readonly directions: Float32Array;
  /** The FPFH of each word, without padding. */
  readonly centers: Float32Array;
  /** The word of each instance. */
  readonly words: Int32Array;
}

/** PCL's tutorial declares descriptors of this length, and FPFH fills only the first values. */
const PADDED_LENGTH = 153;
const OTHER_DESCRIPTORS: Readonly<Record<number, string>> = {
  32: "RIFT",
  125: "PFH",
  135: "RoPS",
  153: "spin images",
  250: "PFHRGB",
  308: "VFH",
  352: "SHOT",
  1344: "colour SHOT",
  1960: "unique shape contexts",
  1980: "3D shape contexts",
};

const HEAD_BYTES = 4096;
/** PCL writes at most 13, and this leaves room for any other layout. */
const MOST_BYTES_PER_NUMBER = 40;
const TELLING_WEIGHTS = 8;

const COUNT = wholeNumber(1, 2 ** 32 - 1);
const WEIGHT: Rule = { allows: (value) => !(value < 0 || value > 1), expected: "a weight from 0 to 1" };
const LENGTH: Rule = { allows: (value) => !(value < 0 || value > 1e15), expected: "a length" };
const OFFSET: Rule = { allows: (value) => !(Math.abs(value) > 1e15), expected: "a coordinate" };

function readCounts(text: ModelText): number[] {
  return Array.from({ length: 4 }, () => text.next("first four numbers", COUNT));
}

/** The file has no signature. It starts with four counts and goes on with weights, as no cloud or matrix does. */
export async function isPclModelFile(data: Blob): Promise<boolean> {
  const head = await ModelText.open("", data, HEAD_BYTES);
  try {
    const [, instances, words, descriptorLength] = readCounts(head);
    head.take(TELLING_WEIGHTS, "weights", WEIGHT);
    return words <= instances && descriptorLength >= TELLING_WEIGHTS;
  } catch {
    return false;
  }
}

export async function parsePclFile(name: string, data: Blob): Promise<PclFile> {
  const head = await ModelText.open(name, data, HEAD_BYTES);
  const [classCount, instances, words, width] = readCounts(head);
  if (width !== FPFH_LENGTH && width !== PADDED_LENGTH) throw otherDescriptor(name, width);
  for (const [count, limit, noun, plural] of [
    [classCount, MOST_CLASSES, "class", "classes"],
    [instances, MOST_INSTANCES, "training keypoint"],
    [words, MOST_WORDS, "cluster"],
  ] as const) {
    if (count > limit) {
      throw new InputError(
        `${name}: the PCL model has ${counted(count, noun, plural)}, past the limit of ${limit.toLocaleString("en-US")}.`,
      );
    }
  }
  const numbers = 4 + classCount * (words + 1) + 6 * instances + words * (width + 1);
  const promise = `its first four numbers promise ${counted(numbers, "number")}, and it has ${counted(data.size, "byte")}`;
  if (data.size < 2 * numbers - 1) throw head.damaged(`it is cut short: ${promise}`);
  if (data.size > MOST_BYTES_PER_NUMBER * numbers) throw head.damaged(`it is too long: ${promise}`);

  const text = await ModelText.open(name, data, data.size);
  readCounts(text);
  const file = {
    statisticalWeights: text.take(classCount * words, "statistical weights", WEIGHT),
    learnedWeights: text.take(instances, "learned weights", WEIGHT),
    classes: Uint16Array.from(text.take(instances, "class ids", wholeNumber(0, classCount - 1))),
    sigmas: text.take(classCount, "sigmas", LENGTH),
    directions: text.take(3 * instances, "directions to the centre", OFFSET),
    centers: withoutPadding(name, text.take(words * width, "cluster centres", OFFSET), width),
    words: readMembers(text, words, instances),
  };
  if (!text.isAtEnd()) throw text.damaged("it goes on after its last cluster");
  return file;
}

function otherDescriptor(name: string, length: number): InputError {
  const kind = length in OTHER_DESCRIPTORS ? `, as ${OTHER_DESCRIPTORS[length]} would` : "";
  return new InputError(
    `${name}: the PCL model's descriptors use ${counted(length, "value")}${kind}. Only models made with FPFH can be ` +
      `imported: ${FPFH_LENGTH} values, alone or padded with zeros to ${PADDED_LENGTH}.`,
  );
}

function withoutPadding(name: string, centers: Float32Array, width: number): Float32Array {
  if (centers.some((value, at) => at % width >= FPFH_LENGTH && Math.abs(value) > 0)) throw otherDescriptor(name, width);
  return centers.filter((_, at) => at % width < FPFH_LENGTH);
}

/** Each cluster lists its instances after their number. Every instance is in one list. */
function readMembers(text: ModelText, wordCount: number, instanceCount: number): Int32Array {
  const part = "clusters' members";
  const member = wholeNumber(0, instanceCount - 1);
  const words = new Int32Array(instanceCount).fill(-1);
  let unlisted = instanceCount;
  for (let word = 0; word < wordCount; word++) {
    const count = text.next(part, wholeNumber(0, unlisted));
    for (let listed = 0; listed < count; listed++) {
      const instance = text.next(part, member);
      if (words[instance] >= 0) {
        throw text.damaged(
          text.isAtEnd() ? `it is cut short in its ${part}` : `its clusters list keypoint ${instance} twice`,
        );
      }
      words[instance] = word;
    }
    unlisted -= count;
  }
  if (unlisted > 0) throw text.damaged(`its clusters leave out ${counted(unlisted, "keypoint")}`);
  return words;
}
