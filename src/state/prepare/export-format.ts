import { create } from "zustand";
import type { Cloud } from "../../core/cloud/cloud.ts";
import type { Encoding } from "../../core/formats/file-kinds.ts";
import { CLOUD_KINDS, kindOfFile, WRITTEN_KINDS } from "../../core/formats/file-kinds.ts";
import { stemOf } from "./names.ts";

export type WrittenKind = (typeof WRITTEN_KINDS)[number];

export interface ExportFormat {
  readonly kind: WrittenKind;
  /** Absent for a format that has only one. */
  readonly encoding?: Encoding;
}

/** Those among which a format lets the user choose. The first is its default. */
export const ENCODINGS_OF: Readonly<Record<WrittenKind, readonly Encoding[]>> = {
  PCD: ["binary", "binary_compressed", "ascii"],
  PLY: ["binary", "ascii"],
  LAS: [],
  CSV: [],
};

/** What the user has chosen, for all exports of clouds. Without a kind, each cloud keeps its own. */
export const useExportChoice = create<Partial<ExportFormat>>(() => ({}));

/** The format of the cloud's file if that can be written, LAS for LAZ, and otherwise PCD. */
export function ownKind({ name, las }: Cloud): WrittenKind {
  return WRITTEN_KINDS.find((kind) => kind === kindOfFile(name)) ?? (las ? "LAS" : "PCD");
}

export function exportFormat(source: Cloud, choice = useExportChoice.getState()): ExportFormat {
  const kind = choice.kind ?? ownKind(source);
  const encodings = ENCODINGS_OF[kind];
  return { kind, encoding: encodings.find((encoding) => encoding === choice.encoding) ?? encodings.at(0) };
}

/** The name of a file made from `source`. */
export function exportName(source: Cloud, { kind }: ExportFormat, ending = ""): string {
  return stemOf(source.name) + ending + CLOUD_KINDS[kind][0];
}
