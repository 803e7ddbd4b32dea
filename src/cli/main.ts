#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { description, version } from "../../package.json";
import { UsageError } from "../core/errors.ts";
import { addClassify, addComplete } from "./complete.ts";
import { addConvert } from "./convert.ts";
import { addDetect } from "./detect.ts";
import { addDiscover } from "./discover.ts";
import { addFeatures } from "./features.ts";
import { addFit } from "./fit.ts";
import { addInfo } from "./info.ts";
import { addMerge } from "./merge.ts";
import { addRegister } from "./register.ts";
import { EXIT_BAD_INPUT, EXIT_BAD_USAGE, printable, printMessage } from "./report.ts";
import { addServe } from "./serve.ts";
import { addTrain } from "./train.ts";

// A reader such as `head` may close the pipe before the last result.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

const program = new Command("pointsight")
  .description(description)
  .version(version)
  .option("--json", "print each result as one line of JSON")
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (text, write) => write(text.split("\n").map(printable).join("\n")) })
  .exitOverride();
for (const addCommand of [
  addServe,
  addInfo,
  addConvert,
  addFeatures,
  addTrain,
  addDetect,
  addDiscover,
  addRegister,
  addMerge,
  addComplete,
  addClassify,
  addFit,
]) {
  addCommand(program);
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_BAD_USAGE;
  } else {
    printMessage(`error: ${(error as Error).message}`);
    process.exitCode = error instanceof UsageError ? EXIT_BAD_USAGE : EXIT_BAD_INPUT;
  }
}
