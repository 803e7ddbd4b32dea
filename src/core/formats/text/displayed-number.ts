import type { Dialect } from "../cells.ts";
import { parseDecimal } from "../decimal.ts";

/** How spreadsheets, R, pandas and databases print a value that is missing. */
const MISSING = /^(#?n\/?a|null|none|-|\?)$/i;
const GROUPED = /^[-+]?[1-9]\d{0,2}([.,'\u2019\s])\d{3}(\1\d{3})*([.,]\d+)?$/;

/**
 * A number as a spreadsheet shows it, with its thousands marked or a typeset minus. NaN for a missing value. Undefined
 * for other text. So is "1,234", where the comma could be either mark, unless it was quoted among decimal points.
 */
export function parseDisplayed(cell: string, { separator, decimalMark }: Dialect): number | undefined {
  const text = cell.trim().replace(/^\u2212/, "-");
  if (MISSING.test(text)) return NaN;
  const [, groupMark, moreGroups, decimals] = GROUPED.exec(text) ?? [];
  const isPlain = moreGroups || decimals || !/[.,]/.test(groupMark) || groupMark === separator;
  const isGrouped = groupMark && groupMark !== decimalMark && isPlain;
  const digits = isGrouped ? text.replaceAll(groupMark, "") : text;
  return digits.includes(decimalMark === "." ? "," : ".") ? undefined : parseDecimal(digits.replace(",", "."));
}
