import * as z from "zod";
import type { Context } from "../core/context.ts";
import { UsageError } from "../core/errors.ts";

/**
 * Something a user can run. The form, the command's flags, the worker call and validation all come from this one
 * definition. Each option has a `title` and a `description` in its zod metadata; one that is optional and has no
 * default is derived from the data, and the result reports the value that was used.
 */
export interface Job<Input, Schema extends z.ZodObject, Result> {
  readonly description: string;
  readonly options: Schema;
  run(input: Input, options: z.output<Schema>, context: Context): Promise<Result>;
}

export function defineJob<Input, Schema extends z.ZodObject, Result>(
  job: Job<Input, Schema, Result>,
): Job<Input, Schema, Result> {
  return job;
}

/** Checks options against a job's schema and fills in the defaults. */
export function parseOptions<Schema extends z.ZodObject>(schema: Schema, options: unknown): z.output<Schema> {
  const parsed = schema.safeParse(options ?? {});
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new UsageError(path.length > 0 ? `Option ${path.join(".")}: ${message}` : message);
}

/** An option as a form or a command line needs to know it. */
export interface OptionDescription {
  readonly key: string;
  readonly title: string;
  readonly description: string;
  readonly type: "number" | "integer" | "string" | "boolean";
  readonly choices?: readonly string[];
  readonly default?: string | number | boolean;
  readonly minimum?: number;
  readonly exclusiveMinimum?: number;
  readonly maximum?: number;
}

export function describeOptions(schema: z.ZodObject): OptionDescription[] {
  const { properties = {} } = z.toJSONSchema(schema, { io: "input" });
  return Object.entries(properties).map(([key, property]) => {
    const { enum: choices, ...rest } = property as z.core.JSONSchema.JSONSchema;
    return { key, choices, ...rest } as OptionDescription;
  });
}

export const seedOption = z
  .int()
  .min(0)
  .max(2 ** 31 - 1)
  .default(0)
  .meta({ title: "Seed", description: "Start of the random numbers. The same seed gives the same result" });

/** A length in the cloud's own unit that is derived from the data when it is not given. */
export function lengthOption(title: string, description: string): z.ZodOptional<z.ZodNumber> {
  return z.number().positive().optional().meta({ title, description });
}
