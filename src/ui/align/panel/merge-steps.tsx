import { Download } from "lucide-react";
import type { ReactElement } from "react";
import { counted } from "../../../core/text.ts";
import { toggled } from "../../../state/align/display.ts";
import { exportJoined } from "../../../state/align/export.ts";
import { changeSinceMerge, mergeScans, placedScans, tickedScans } from "../../../state/align/merge.ts";
import { changeAlignments } from "../../../state/align/pair.ts";
import { useOptions } from "../../../state/options.ts";
import { useWorkspace } from "../../../state/workspace.ts";
import { CloudSelect } from "../../library/cloud-select.tsx";
import { ExportFields } from "../../library/export-fields.tsx";
import { Check } from "../../shared/check.tsx";
import { OptionsForm } from "../../shared/options-form.tsx";
import { RunButton, Step } from "../../shared/step.tsx";
import { AddScans } from "./choose-step.tsx";

export function MergeSteps(): ReactElement {
  const workspace = useWorkspace();
  const change = changeSinceMerge(workspace, useOptions());
  const { clouds, alignments } = workspace;
  const ticked = tickedScans(workspace);
  const placed = alignments.merge ? placedScans(workspace, alignments.merge) : [];
  const hasScans = ticked.length > 1;
  const isMerged = placed.length > 1 && !change;
  const missing = clouds.length > 1 ? "Tick two scans or more first." : "Add two scans or more first.";
  const withoutResult = alignments.merge ? "No two scans were placed together." : "Merge the scans first.";
  return (
    <>
      <Step number={1} title="Choose the scans" done={hasScans} current={!hasScans}>
        {clouds.length === 0 && <p className="muted">Each scan must overlap another. They may start in any pose.</p>}
        <div className="check-list">
          {clouds.map(({ id, cloud }) => (
            <Check
              key={id}
              checked={!alignments.untickedIds.includes(id)}
              onChange={() => changeAlignments(({ untickedIds }) => ({ untickedIds: toggled(untickedIds, id) }))}
            >
              <span className="clipped">{cloud.name}</span>
            </Check>
          ))}
        </div>
        <div className="fields">
          <CloudSelect
            title="The others move into this scan's coordinates"
            entries={ticked}
            chosen={ticked.at(0)}
            onChoose={(fixedId) => changeAlignments(() => ({ fixedId }))}
          >
            Fixed scan
          </CloudSelect>
        </div>
        <AddScans />
      </Step>
      <Step number={2} title="Merge" method="Pose graph" done={isMerged} current={hasScans && !isMerged}>
        <div className="button-row">
          <RunButton primary={!isMerged} missing={hasScans ? undefined : missing} onPress={mergeScans}>
            Merge
          </RunButton>
        </div>
        <OptionsForm job="merge" title="Options" used={alignments.merge?.settings} />
      </Step>
      <Step number={3} title="Use the result" current={isMerged}>
        {placed.length > 1 && <ExportFields sources={[placed[0].cloud]} />}
        <div className="button-row">
          <RunButton
            icon={Download}
            primary={isMerged}
            missing={placed.length > 1 ? undefined : withoutResult}
            onPress={() => exportJoined(placed)}
          >
            Export the merged cloud
          </RunButton>
        </div>
        {placed.length > 1 && (
          <p className="muted">
            {counted(placed.length, "scan")}, in the coordinates of {alignments.merge?.inputs[0].name}.
          </p>
        )}
      </Step>
    </>
  );
}
