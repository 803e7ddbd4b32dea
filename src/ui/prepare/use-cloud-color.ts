import { type CloudEntry, useWorkspace } from "../../state/workspace.ts";
import { distinctColor } from "../shared/palette.ts";
import { useTheme } from "../shared/theme.ts";

/** Clouds that share one view have to be told apart, so all but the first get a colour by their place in the list. */
export function useCloudColor(): (entry: CloudEntry) => string {
  const clouds = useWorkspace((workspace) => workspace.clouds);
  const { cloud: plain } = useTheme();
  return (entry) => entry.color ?? (entry === clouds[0] ? plain : distinctColor(clouds.indexOf(entry) - 1));
}
