/** What a spreadsheet would run as a formula, also after apostrophes, so that adding one can be undone. */
const FORMULA = /^'*(\s*[=+\-@]|[\t\r])/;

/** Quotes a user's text where CSV needs it, and puts an apostrophe before what a spreadsheet would run as a formula. */
export function csvCell(text: string): string {
  const inert = FORMULA.test(text) ? `'${text}` : text;
  return /[",;|\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** Takes away the apostrophe that `csvCell` adds. */
export function withoutGuard(text: string): string {
  return text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
}
