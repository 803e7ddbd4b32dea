export function isZip(name: string): boolean {
  return /\.zip$/i.test(name);
}

export function isGzip(name: string): boolean {
  return /\.gz$/i.test(name);
}

export function withoutGzip(name: string): string {
  return name.replace(/\.gz$/i, "");
}

/** Whether a path below a folder or in a zip is one that its owner does not see. */
export function isHidden(path: string): boolean {
  return /(^|\/)(\.|__MACOSX(\/|$))/.test(path);
}
