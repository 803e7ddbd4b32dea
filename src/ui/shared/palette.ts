import { type CloudEntry, classNames, isLabelled, type Workspace } from "../../state/workspace.ts";

/**
 * Okabe and Ito's seven colours. Each of the others differs from all before it by a CIE76 distance of 15 or more, also
 * under simulated protanopia, deuteranopia and tritanopia.
 */
const COLORS = [
  "#56b4e9",
  "#e69f00",
  "#1fb58b",
  "#cc79a7",
  "#e0d24a",
  "#e06a1b",
  "#2f86c9",
  "#775533",
  "#99dd88",
  "#aa2299",
  "#6655cc",
  "#889955",
  "#994400",
  "#9988ff",
  "#66eebb",
  "#bb1177",
];

/** After so many they repeat. */
export const DISTINCT_COLORS = COLORS.length;

export function distinctColor(index: number): string {
  return COLORS[index % COLORS.length];
}

/** Of two `#rrggbb` colours, `share` being that of the second. */
export function mixColors(first: string, second: string, share: number): string {
  const channels = [1, 3, 5].map((at) => {
    const [from, to] = [first, second].map((hex) => Number.parseInt(hex.slice(at, at + 2), 16));
    return Math.round(from + share * (to - from));
  });
  return `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

export const SIDE_COLORS = { source: distinctColor(1), target: distinctColor(0) };

export type ClassColor = (className: string) => string;

/** A class has the same colour wherever it appears. */
export function classColors(workspace: Pick<Workspace, "clouds" | "models">): ClassColor {
  const names = classNames(workspace);
  return (name) => distinctColor(Math.max(0, names.indexOf(name)));
}

export function cloudColor(entry: CloudEntry, classColor: ClassColor, plain: string): string {
  return entry.color ?? (isLabelled(entry) ? classColor(entry.className) : plain);
}
