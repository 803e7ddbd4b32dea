import type { CloudEntry } from "../../state/workspace.ts";
import { useTheme } from "../shared/theme.ts";

export function useShapeColor(): (entry: CloudEntry) => string {
  const { cloud: plain } = useTheme();
  return ({ color }) => color ?? plain;
}
