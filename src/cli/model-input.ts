import type { Command } from "commander";
import * as z from "zod";
import { decodeModel, isModelFile } from "../core/detection/model-file.ts";
import { isPclModelFile } from "../core/detection/pcl/file.ts";
import { completePclModel, type PclOptions, readPclModel } from "../core/detection/pcl/import.ts";
import { MISSING_LENGTHS } from "../core/detection/pcl/lengths.ts";
import type { Model } from "../core/detection/types.ts";
import { UsageError } from "../core/errors.ts";
import { lengthOption } from "../jobs/job.ts";
import { openInput } from "./input.ts";
import { addFlags } from "./job-command.ts";
import { flagOf } from "./report.ts";

const PCL_OPTIONS = z.object(
  Object.fromEntries(
    MISSING_LENGTHS.map(({ key, title, call, object }) => [
      key,
      lengthOption(title, `For PCL's model file: ${object}::${call} in training`),
    ]),
  ),
);

export function addPclFlags(command: Command): Command {
  return addFlags(command, PCL_OPTIONS)
    .option("--classes <names>", "For PCL's model file: names for its classes 0, 1 and so on, with commas between")
    .option("--save-model <file>", "For PCL's model file: write it as a model file that needs none of these flags");
}

/** Reads Pointsight's model file, or PCL's with what the flags add to it. */
export async function readModelFile(path: string, command: Command): Promise<Model> {
  const data = await openInput(path);
  const flags = command.opts();
  const given = [...Object.keys(PCL_OPTIONS.shape), "classes", "saveModel"].filter((key) => flags[key] !== undefined);
  if (given.length > 0 && (await isModelFile(data))) {
    throw new UsageError(
      `${path} holds its own lengths and class names. Leave out ${given.map(flagOf).join(", ")}: only PCL's model file needs that.`,
    );
  }
  if (given.length === 0 && !(await isPclModelFile(data))) return decodeModel(path, data);

  const tables = await readPclModel(path, data);
  const missing = MISSING_LENGTHS.filter(({ key }) => flags[key] === undefined);
  if (missing.length > 0) {
    const sources = missing.map(({ key, call, object }) => `${flagOf(key)} (${object}::${call})`);
    const example = missing.map(({ key, tutorial }) => `${flagOf(key)} ${tutorial}`);
    throw new UsageError(
      `${path} is a model from PCL, which does not save the lengths it was trained with. Take from your training ` +
        `code: ${sources.join(", ")}. PCL's tutorial has ${example.join(" ")}.`,
    );
  }
  return completePclModel(tables, flags as PclOptions);
}
