/** The content of a file that the build has inlined. */
export function bytesOfDataUrl(url: string): Uint8Array<ArrayBuffer> {
  const text = atob(url.slice(url.indexOf(",") + 1));
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}
