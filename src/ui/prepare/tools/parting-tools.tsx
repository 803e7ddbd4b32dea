import type { ReactElement } from "react";
import { counted } from "../../../core/text.ts";
import type { JobResult } from "../../../jobs/jobs.ts";
import { useOptions } from "../../../state/options.ts";
import { type PartingJob, useDrafts } from "../../../state/prepare/drafts.ts";
import { previewOf, previewParting, removeBackgroundOfChosen, splitChosen } from "../../../state/prepare/objects.ts";
import { countPoints } from "../../../state/prepare/replace.ts";
import type { CloudEntry } from "../../../state/workspace.ts";
import { OptionsForm } from "../../shared/options-form.tsx";
import { PreviewAndRun, type ToolProps, wouldGo } from "./parts.tsx";

const AXIS_TITLES = { "Not set": "Auto", x: "X", y: "Y", z: "Z" };

export function usePreview<Job extends PartingJob>(
  job: Job,
  chosen: readonly CloudEntry[],
): JobResult<Job>[] | undefined {
  const parting = useDrafts((drafts) => drafts.parting);
  return previewOf(job, chosen, parting, useOptions());
}

export function BackgroundTool({ chosen, missing }: ToolProps): ReactElement {
  const preview = usePreview("removeBackground", chosen);
  const count = preview?.reduce((sum, { counts }) => sum + counts.background, 0) ?? 0;
  return (
    <>
      <p className="muted">Removes the ground, walls and ceiling, or the table that things stand on.</p>
      <PreviewAndRun
        missing={missing}
        onPreview={() => previewParting("removeBackground")}
        onRun={removeBackgroundOfChosen}
      >
        Remove background
      </PreviewAndRun>
      {preview && <p role="status">{count === 0 ? "No ground, wall or table was found." : wouldGo(count, chosen)}</p>}
      <OptionsForm job="removeBackground" title="Options" used={preview?.[0].settings} choiceTitles={AXIS_TITLES} />
    </>
  );
}

export function SplitTool({ chosen, missing }: ToolProps): ReactElement {
  const preview = usePreview("splitObjects", chosen);
  const objects = preview?.flatMap((result) => result.objects) ?? [];
  const dropped = objects.reduce((rest, { count }) => rest - count, countPoints(chosen));
  return (
    <>
      <p className="muted">Makes a cloud of each object that stands apart. The background and small scraps go.</p>
      <PreviewAndRun missing={missing} onPreview={() => previewParting("splitObjects")} onRun={splitChosen}>
        Split into objects
      </PreviewAndRun>
      {preview && (
        <p role="status">
          {counted(objects.length, "object")}. {wouldGo(dropped, chosen)}
        </p>
      )}
      <OptionsForm job="splitObjects" title="Options" used={preview?.[0].settings} choiceTitles={AXIS_TITLES} />
    </>
  );
}
