import {
  ArrowUpFromLine,
  Combine,
  Crop,
  Download,
  Grip,
  LayersMinus,
  type LucideIcon,
  Microscope,
  Move3d,
  Ruler,
  Scaling,
  Shapes,
  Sparkles,
} from "lucide-react";
import type { ComponentType, ReactElement } from "react";
import { ToggleButton, ToggleButtonGroup } from "react-aria-components";
import { counted } from "../../core/text.ts";
import { useDrafts } from "../../state/prepare/drafts.ts";
import { countPoints, nameClouds } from "../../state/prepare/replace.ts";
import { openTool, TOOL_TITLES, type ToolName, useTool } from "../../state/prepare/tools.ts";
import { findCloud, useWorkspace } from "../../state/workspace.ts";
import { formatPercent } from "../shared/format.ts";
import { CropTool } from "./tools/crop-tool.tsx";
import { ExportTool } from "./tools/export-tool.tsx";
import { InspectTool } from "./tools/inspect-tool.tsx";
import { MeasureTool } from "./tools/measure-tool.tsx";
import { MergeTool } from "./tools/merge-tool.tsx";
import { NormalsTool } from "./tools/normals-tool.tsx";
import { OutliersTool } from "./tools/outliers-tool.tsx";
import { BackgroundTool, SplitTool } from "./tools/parting-tools.tsx";
import type { ToolProps } from "./tools/parts.tsx";
import { ThinTool } from "./tools/thin-tool.tsx";
import { TransformTool } from "./tools/transform-tool.tsx";
import { UnitsTool } from "./tools/units-tool.tsx";
import { useChosen } from "./use-chosen.ts";
import "./prepare.css";

interface Tool {
  readonly label: string;
  readonly icon: LucideIcon;
  readonly Body: ComponentType<ToolProps>;
  /** It works on the points that are clicked, whichever clouds are chosen. */
  readonly takesClicks?: boolean;
}

const TOOLS: Readonly<Record<ToolName, Tool>> = {
  thin: { label: "Thin", icon: Grip, Body: ThinTool },
  outliers: { label: "Outliers", icon: Sparkles, Body: OutliersTool },
  crop: { label: "Crop", icon: Crop, Body: CropTool },
  background: { label: "Background", icon: LayersMinus, Body: BackgroundTool },
  objects: { label: "Objects", icon: Shapes, Body: SplitTool },
  merge: { label: "Merge", icon: Combine, Body: MergeTool },
  transform: { label: "Transform", icon: Move3d, Body: TransformTool },
  units: { label: "Units", icon: Scaling, Body: UnitsTool },
  normals: { label: "Normals", icon: ArrowUpFromLine, Body: NormalsTool },
  measure: { label: "Measure", icon: Ruler, Body: MeasureTool, takesClicks: true },
  inspect: { label: "Inspect", icon: Microscope, Body: InspectTool, takesClicks: true },
  export: { label: "Export", icon: Download, Body: ExportTool },
};

/** More notes than this would push the tool out of sight. */
const MOST_NOTES = 4;

export function PreparePanel(): ReactElement {
  const tool = useTool();
  const chosen = useChosen();
  const hasClouds = useWorkspace(({ clouds }) => clouds.length > 0);
  const { Body, takesClicks } = TOOLS[tool];
  const lacking = hasClouds ? "Tick a cloud in the list first." : "Add a cloud first.";
  return (
    <div className="prepare-panel">
      <ToggleButtonGroup className="tool-grid" aria-label="Tool" disallowEmptySelection selectedKeys={[tool]}>
        {Object.entries(TOOLS).map(([name, { label, icon: Icon }]) => (
          <ToggleButton key={name} id={name} onPress={() => openTool(name as ToolName)}>
            <Icon />
            {label}
          </ToggleButton>
        ))}
      </ToggleButtonGroup>
      <section className="tool" aria-label={TOOL_TITLES[tool]}>
        <header>
          <h2>{TOOL_TITLES[tool]}</h2>
          {!takesClicks && chosen.length > 0 && (
            <p className="subject muted">
              <span className="clipped">{nameClouds(chosen)}</span> · {counted(countPoints(chosen), "point")}
            </p>
          )}
        </header>
        <Body chosen={chosen} missing={chosen.length > 0 ? undefined : lacking} />
        <div role="status">
          <LastOutcome />
        </div>
      </section>
    </div>
  );
}

function LastOutcome(): ReactElement | null {
  const outcome = useDrafts((drafts) => drafts.outcome);
  const isThere = useWorkspace((workspace) => outcome?.madeIds.every((id) => findCloud(workspace, id)));
  if (!outcome || !isThere) return null;
  const { pointsBefore, pointsAfter, notes } = outcome;
  const share = pointsAfter / pointsBefore;
  const after = counted(pointsAfter, "point");
  return (
    <div className="outcome">
      <strong>{share === 1 ? `Done: ${after}` : `${pointsBefore.toLocaleString("en")} → ${after}`}</strong>
      {share > 0.01 && share < 0.99 && <p>That is {formatPercent(share)} of them.</p>}
      {[...new Set(notes)].slice(0, MOST_NOTES).map((note) => (
        <p key={note}>{note}</p>
      ))}
      {notes.length > MOST_NOTES && <p>And {counted(notes.length - MOST_NOTES, "more cloud")}.</p>}
    </div>
  );
}
