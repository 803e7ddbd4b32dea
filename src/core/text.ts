/** "1 point", "1,200 points". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? noun : plural}`;
}

/** A number as a message shows it: to so many significant digits, without trailing zeros. */
export function rounded(value: number, digits: number): number {
  return Number(value.toPrecision(digits));
}

export function withoutExtension(name: string): string {
  return name.replace(/\.[^.]*$/, "");
}
