import { Box, FileDown, ListPlus } from "lucide-react";
import { useDisplay } from "../../../state/complete/display.ts";
import { addToClouds, exportMesh, exportPoints, shownShape } from "../../../state/complete/export.ts";
import { exportFormat, useExportChoice } from "../../../state/prepare/export-format.ts";
import { useWorkspace } from "../../../state/workspace.ts";
import type { Action } from "../../shared/buttons.tsx";

/** The ways to take away the shape that is shown. */
export function useExports(): Action[] {
  const shown = shownShape(useWorkspace(), useDisplay());
  const choice = useExportChoice();
  if (!shown) return [];
  const kind = shown.scan ? exportFormat(shown.scan, choice).kind : "PLY";
  return [
    { label: `Points as ${kind}`, icon: FileDown, run: () => exportPoints(shown) },
    { label: "Mesh as PLY", icon: Box, run: () => exportMesh(shown, "ply") },
    { label: "Mesh as OBJ", icon: Box, run: () => exportMesh(shown, "obj") },
    { label: "Add the points to the clouds", icon: ListPlus, run: () => addToClouds(shown) },
  ];
}
