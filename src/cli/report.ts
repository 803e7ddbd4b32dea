import type { Command } from "commander";
import type { Pose } from "../core/cloud/pose.ts";
import { UsageError } from "../core/errors.ts";
import { rounded } from "../core/text.ts";

export const EXIT_BAD_INPUT = 1;
export const EXIT_BAD_USAGE = 2;

const CLEAR_LINE = "\r\x1b[K";

/** Escapes what a terminal would obey instead of show. The escapes are JSON's, so JSON stays JSON. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Rewrites one line of a terminal. Logs and pipes get no progress. */
export function showProgress(stage: string, fraction: number): void {
  if (!process.stderr.isTTY) return;
  const text = `${String(Math.floor(100 * fraction)).padStart(3)}% ${printable(stage)}`;
  process.stderr.write(CLEAR_LINE + text.slice(0, (process.stderr.columns || 80) - 1));
}

function printLine(stream: NodeJS.WriteStream, line: string): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
  stream.write(`${printable(line)}\n`);
}

export function printMessage(message: string): void {
  printLine(process.stderr, message);
}

/** A size or a score, to four significant digits. */
export function formatFigure(value: number): string {
  return String(rounded(value, 4));
}

/** A point with the decimals that resolve a ten-thousandth of `size`, however far from zero it lies. */
export function formatPoint(point: readonly number[], size: number): string {
  if (size === 0) return point.join(" ");
  const decimals = Math.min(Math.max(4 - Math.floor(Math.log10(size)), 0), 100);
  return point.map((value) => value.toFixed(decimals).replace(/^-(?=[0.]+$)/, "")).join(" ");
}

/** A share from 0 to 1 as a whole percentage. */
export function formatShare(share: number): string {
  return `${Math.round(100 * share)}%`;
}

/** Indented lines with the cells in columns. */
export function formatTable(rows: readonly (readonly string[])[]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((cells) => cells[column].length)));
  return rows.map((cells) => `  ${cells.map((cell, column) => cell.padEnd(widths[column])).join("  ")}`.trimEnd());
}

/** Lines that make a pose file as they are, with every digit. */
export function formatMatrix(pose: Pose): string[] {
  return formatTable(pose.map((row) => row.map((value) => (value < 0 ? `${value}` : ` ${value}`))));
}

/** The values that a job used, as the flags that would repeat them. */
export function formatSettings(settings: object): string {
  const given = Object.entries(settings).filter(([, value]) => value !== null && value !== undefined);
  return given.map(([key, value]) => `${flagOf(key)} ${value}`).join(" ");
}

/** `normalRadius` is `--normal-radius`. */
export function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** Prints a command's results, as JSON or for people. */
export class Report {
  private readonly json: boolean;

  constructor(command: Command) {
    this.json = command.optsWithGlobals().json === true;
  }

  result(values: object, ms: number, linesForPeople: readonly string[]): void {
    const lines = this.json ? [JSON.stringify({ ...values, ms: Number(ms.toFixed(3)) })] : linesForPeople;
    for (const line of lines) printLine(process.stdout, line);
  }

  /** Lines about several results, which JSON does without. */
  summary(linesForPeople: readonly string[]): void {
    if (!this.json) for (const line of linesForPeople) printLine(process.stdout, line);
  }

  /** Reports an error as that of one file. `values` go into its JSON line. */
  failure(file: string, error: unknown, values: object = {}): void {
    if (error instanceof UsageError) throw error;
    const { message } = error as Error;
    if (this.json) printLine(process.stdout, JSON.stringify({ ...values, file, error: message }));
    printMessage(`error: ${message}`);
    process.exitCode = EXIT_BAD_INPUT;
  }

  /** Does the work on one file. A failure is reported as that file's, and gives undefined so that the rest can go on. */
  async attempt<Value>(file: string, work: () => Promise<Value>, values?: object): Promise<Value | undefined> {
    try {
      return await work();
    } catch (error) {
      this.failure(file, error, values);
      return undefined;
    }
  }
}
