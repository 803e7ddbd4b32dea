import { quantile } from "../src/core/arrays.ts";

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Prints a Markdown table, ready for the docs. */
export function printTable(title: string, header: readonly string[], rows: readonly (readonly string[])[]): void {
  const lines = [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`\n### ${title}\n\n${lines.join("\n")}`);
}

/** The mean of outcomes, each true or false or a share. */
export function percent(outcomes: readonly (boolean | number)[]): string {
  return `${(100 * mean(outcomes.map(Number))).toFixed(1)}%`;
}
