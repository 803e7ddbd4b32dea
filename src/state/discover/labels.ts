import { MOST_TOPICS } from "../../core/discovery/types.ts";
import type { CloudEntry } from "../workspace.ts";
import type { Discovered } from "./discoveries.ts";
import { areClasses, entriesOf } from "./scans.ts";

/** Known classes to judge a result by. */
export interface Labelling {
  /** Where they come from. */
  readonly title: string;
  readonly names: readonly string[];
  /** Index into the names, or −1. */
  readonly labelOfSegment: readonly number[];
}

const { compare } = new Intl.Collator("en", { numeric: true });

function labelling(title: string, values: readonly (string | undefined)[]): Labelling[] {
  const known = values.filter((value) => value !== undefined);
  const names = [...new Set(known)];
  if (!areClasses(known) || names.length > MOST_TOPICS) return [];
  names.sort(compare);
  return [{ title, names, labelOfSegment: values.map((value) => (value === undefined ? -1 : names.indexOf(value))) }];
}

/** Those of the folders or file names, if each cloud is one object, and those of each label field. */
export function findLabellings(
  { segmented, inputs, segments }: Pick<Discovered, "segmented" | "inputs" | "segments">,
  clouds: readonly CloudEntry[],
): Labelling[] {
  const classNames = segmented ? entriesOf(inputs, clouds).map((entry) => entry?.className) : [];
  const fields = new Set(segments.flatMap(({ labels }) => Object.keys(labels)));
  return [
    ...labelling("folder and file names", classNames),
    ...[...fields].flatMap((field) =>
      labelling(
        `the field ${field}`,
        segments.map(({ labels }) => (Number.isFinite(labels[field]) ? `${field} ${labels[field]}` : undefined)),
      ),
    ),
  ];
}
