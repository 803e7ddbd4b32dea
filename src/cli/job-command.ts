import { setFlagsFromString } from "node:v8";
import { type Command, InvalidArgumentError, Option } from "commander";
import * as z from "zod";
import { startWorkers, type WorkerPool } from "../../workers/client.node.ts";
import { parseDecimal } from "../core/formats/decimal.ts";
import { describeOptions, seedOption } from "../jobs/job.ts";
import { flagOf } from "./report.ts";

/** Every job's command takes these, so that a script can pass them to all alike. */
const COMMON_OPTIONS = z.object({
  seed: seedOption,
  threads: z
    .int()
    .min(1)
    .max(256)
    .optional()
    .meta({ title: "Threads", description: "Number of threads. The result is the same for any number" }),
});

/** Adds a flag for each option of a schema, which also checks its value. */
export function addFlags(command: Command, schema: z.ZodObject): Command {
  for (const { key, type, choices, description, default: defaultValue } of describeOptions(schema)) {
    if (type === "boolean") {
      command.option(flagOf(key), description);
      continue;
    }
    const placeholder = choices?.join("|") ?? (type === "string" ? "text" : type);
    const option = new Option(`${flagOf(key)} <${placeholder}>`, description).default(defaultValue);
    option.argParser((text) => {
      const parsed = schema.shape[key].safeParse(type === "string" ? text : (parseDecimal(text) ?? text));
      if (!parsed.success) throw new InvalidArgumentError(`${parsed.error.issues[0].message}.`);
      return parsed.data;
    });
    command.addOption(option);
  }
  return command;
}

/** A command with a job's description and flags. */
export function addJobCommand(
  program: Command,
  name: string,
  job: { readonly description: string; readonly options: z.ZodObject },
): Command {
  return addFlags(program.command(name).description(job.description), job.options.extend(COMMON_OPTIONS.shape));
}

/** The values of the flags that belong to a schema. */
export function optionsFor<Schema extends z.ZodObject>(command: Command, schema: Schema): z.input<Schema> {
  return Object.fromEntries(Object.entries(command.opts()).filter(([key]) => key in schema.shape)) as z.input<Schema>;
}

/** The workers start at once, so they are ready by the time the work has read its files. */
export async function withWorkers(command: Command, work: (pool: WorkerPool) => Promise<unknown>): Promise<void> {
  const pool = startWorkers(optionsFor(command, COMMON_OPTIONS).threads);
  // A command's code runs once, so compiling it sooner beats compiling it harder: jobs take 5 to 10% less time. Any
  // earlier, the flags would cost the starting workers Node's cache of its own compiled modules.
  void pool.started().then(() => setFlagsFromString("--max-inlined-bytecode-size=100 --no-turbo-loop-peeling"));
  try {
    await work(pool);
  } finally {
    pool.close();
  }
}
