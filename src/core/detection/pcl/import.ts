import { gatherRows, groupByKey, membersOf, quantile } from "../../arrays.ts";
import { squaredDistanceTo } from "../../cloud/cloud.ts";
import { InputError, UsageError } from "../../errors.ts";
import { FPFH_LENGTH } from "../../features/fpfh.ts";
import { quote } from "../../formats/reading.ts";
import { counted } from "../../text.ts";
import type { PclLengths, PclModel } from "../types.ts";
import { parsePclFile } from "./file.ts";

/** All that PCL's file says of a model. Classes are named by their ids. */
export type PclTables = Omit<PclModel, "settings">;

export interface PclOptions extends PclLengths {
  /** The classes' names with commas between them, in the order of their ids. */
  readonly classes?: string;
}

/**
 * Writes the rows of the frame M = X·Z in which PCL stores the way from a keypoint to the centre. For a normal (x, y, z),
 * with a = √(y² + z²) and b = √(x² + y²):
 *
 *     X = (1, 0, 0), (0, y/a, z/a), (0, −z/a, y/a)      Z = (y/b, x/b, 0), (−x/b, y/b, 0), (0, 0, 1)
 *
 * M is a rotation, but does not turn with the object, so votes agree only in the orientation of training. A model's
 * directions mean nothing in any other frame. Where a or b is 0, PCL gets NaN; here that factor is the identity.
 */
export function writeVoteFrame(normals: Float32Array, point: number, frames: Float32Array): void {
  const x = normals[3 * point];
  const y = normals[3 * point + 1];
  const z = normals[3 * point + 2];
  const a = Math.sqrt(y * y + z * z);
  const b = Math.sqrt(x * x + y * y);
  const cosX = a === 0 ? 1 : y / a;
  const sinX = a === 0 ? 0 : z / a;
  const cosZ = b === 0 ? 1 : y / b;
  const sinZ = b === 0 ? 0 : x / b;
  frames.set([cosZ, sinZ, 0, -cosX * sinZ, cosX * cosZ, sinX, sinX * sinZ, -sinX * cosZ, cosX], 9 * point);
}

/** Reads the file of PCL's `ISMModel`. Instances, words and classes that it holds NaN for cannot vote, and are left out. */
export async function readPclModel(name: string, data: Blob): Promise<PclTables> {
  const file = await parsePclFile(name, data);
  const { sigmas, directions, centers, learnedWeights, statisticalWeights } = file;
  const wordCount = centers.length / FPFH_LENGTH;
  const keptWords = Array.from({ length: wordCount }, (_, word) => word).filter(
    (word) => !centers.subarray(FPFH_LENGTH * word, FPFH_LENGTH * (word + 1)).some(Number.isNaN),
  );
  const renumbered = new Int32Array(wordCount).fill(-1);
  for (const [index, word] of keptWords.entries()) renumbered[word] = index;
  const reaches = Float64Array.from(learnedWeights, (_, instance) =>
    Math.sqrt(squaredDistanceTo(directions, instance, [0, 0, 0])),
  );
  const words = file.words.map((word, instance) =>
    reaches[instance] > 0 && sigmas[file.classes[instance]] > 0 ? renumbered[word] : -1,
  );
  const { starts: wordStarts, members } = groupByKey(words, keptWords.length);
  if (members.length === 0)
    throw new InputError(`${name}: the PCL model casts no votes: its sigmas, directions or clusters are all nan or 0.`);

  const classIds = gatherRows(file.classes, 1, members);
  const ofClass = groupByKey(classIds, sigmas.length);
  const keptIds = [...sigmas.keys()].filter((id) => membersOf(ofClass, id).length > 0);
  const reachOfKept = gatherRows(reaches, 1, members);
  return {
    classes: keptIds.map((id) => ({
      name: String(id),
      // As for a trained class: the diameter of the ball about the centre that holds 98% of the keypoints.
      size: 2 * quantile(gatherRows(reachOfKept, 1, membersOf(ofClass, id)), 0.98),
      sigma: sigmas[id],
    })),
    vocabulary: gatherRows(centers, FPFH_LENGTH, keptWords),
    wordStarts,
    statisticalWeights: Float32Array.from(
      keptIds.flatMap((id) => keptWords.map((word) => statisticalWeights[id * wordCount + word] || 0)),
    ),
    learnedWeights: gatherRows(learnedWeights, 1, members).map((weight) => weight || 0),
    instances: { directions: gatherRows(directions, 3, members), classes: classIds.map((id) => keptIds.indexOf(id)) },
  };
}

/** Adds what the file lacks, which makes a model like any other. */
export function completePclModel(
  tables: PclTables,
  { voxel, normalRadius, featureRadius, classes = "" }: PclOptions,
): PclModel {
  if (![voxel, normalRadius, featureRadius].every((length) => length > 0 && Number.isFinite(length))) {
    throw new UsageError("The sampling size, the normal radius and the feature radius must be numbers above 0.");
  }
  const ids = tables.classes.map(({ name }) => name);
  const names = classes.trim() === "" ? ids : parseNames(classes, ids);
  return {
    ...tables,
    settings: { method: "pcl", voxel, normalRadius, featureRadius, words: tables.wordStarts.length - 1 },
    classes: tables.classes.map((modelClass, index) => ({ ...modelClass, name: names[index] })),
  };
}

function parseNames(list: string, ids: readonly string[]): string[] {
  const names = list
    .split(/[,;\t\r\n]/)
    .map((name) => name.trim())
    .filter((name) => name !== "");
  if (names.length !== ids.length) {
    throw new UsageError(
      `The model has ${counted(ids.length, "class", "classes")} (${ids.join(", ")}), and the list has ` +
        `${counted(names.length, "name")}. Give one for each, with commas between them.`,
    );
  }
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated) throw new UsageError(`Two classes are named ${quote(repeated)}. Give each its own name.`);
  return names;
}
