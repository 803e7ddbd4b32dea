import { Download } from "lucide-react";
import type { ReactElement } from "react";
import { exportCloud } from "../../../state/save.ts";
import { ExportFields } from "../../library/export-fields.tsx";
import { RunButton } from "../../shared/step.tsx";
import type { ToolProps } from "./parts.tsx";

export function ExportTool({ chosen, missing }: ToolProps): ReactElement {
  const clouds = chosen.map(({ cloud }) => cloud);
  const exportAll = (): void => {
    for (const cloud of clouds) exportCloud(cloud);
  };
  return (
    <>
      <p className="muted">Downloads a file for each ticked cloud, with all its fields.</p>
      {!missing && <ExportFields sources={clouds} />}
      <RunButton primary icon={Download} missing={missing} onPress={exportAll}>
        Export
      </RunButton>
    </>
  );
}
