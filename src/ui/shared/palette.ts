import { type CloudEntry, classNames, type Workspace } from "../../state/workspace.ts";

/** Okabe and Ito's colours, then Paul Tol's: told apart with any common colour blindness, on light and on dark. */
const COLORS = [
  "#56b4e9",
  "#e69f00",
  "#1fb58b",
  "#cc79a7",
  "#e0d24a",
  "#e06a1b",
  "#2f86c9",
  "#99ddcc",
  "#aa4499",
  "#999933",
  "#eeaabb",
  "#8877dd",
];

export function distinctColor(index: number): string {
  return COLORS[index % COLORS.length];
}

export const SIDE_COLORS = { source: distinctColor(1), target: distinctColor(0) };

export type ClassColor = (className: string) => string;

/** A class has the same colour wherever it appears. */
export function classColors(workspace: Pick<Workspace, "clouds" | "models">): ClassColor {
  const names = classNames(workspace);
  return (name) => distinctColor(Math.max(0, names.indexOf(name)));
}

export function cloudColor({ color, role, className }: CloudEntry, classColor: ClassColor, plain: string): string {
  return color ?? (role === "training" ? classColor(className) : plain);
}
