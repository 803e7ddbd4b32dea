import { useTrainingPanel } from "../../state/learning/panel.ts";
import { classesAmong, hasClass, TRAINERS } from "../../state/learning/train.ts";
import { type CloudEntry, useWorkspace } from "../../state/workspace.ts";
import { distinctColor } from "../shared/palette.ts";
import { useTheme } from "../shared/theme.ts";

/** By class, for a network that learns classes. */
export function useShapeColor(): (entry: CloudEntry) => string {
  const { cloud: plain } = useTheme();
  const classes = classesAmong(useWorkspace(({ clouds }) => clouds));
  const { learnsClasses } = TRAINERS[useTrainingPanel(({ kind }) => kind)];
  return (entry) =>
    entry.color ?? (learnsClasses && hasClass(entry) ? distinctColor(classes.indexOf(entry.className)) : plain);
}
