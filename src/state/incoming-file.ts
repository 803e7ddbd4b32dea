export interface IncomingFile {
  /** From the dropped or chosen folder down, that folder included, with `/` between. Only the name for a lone file. */
  readonly path: string;
  readonly data: Blob;
}
