import type { ReactElement } from "react";
import { DEFAULT_THRESHOLDS } from "../../../core/cloud/outliers.ts";
import { useOptions } from "../../../state/options.ts";
import { type FoundOutliers, useDrafts } from "../../../state/prepare/drafts.ts";
import { outlierOptions, previewOutliers, removeOutliersOfChosen } from "../../../state/prepare/outliers.ts";
import type { CloudEntry } from "../../../state/workspace.ts";
import { Check } from "../../shared/check.tsx";
import { OptionsForm } from "../../shared/options-form.tsx";
import { PreviewAndRun, type ToolProps, wouldGo } from "./parts.tsx";

/** The outliers that are previewed or have been removed, unless the options or the chosen clouds have changed since. */
export function useOutliers(
  chosen: readonly CloudEntry[],
): { isRemoved: boolean; found: readonly FoundOutliers[] } | null {
  const outliers = useDrafts((drafts) => drafts.outliers);
  const options = useOptions(outlierOptions);
  if (!outliers || (outliers.options !== null && outliers.options !== options)) return null;
  const { found } = outliers;
  const isCurrent = found.length === chosen.length && found.every(({ cloudId }, index) => cloudId === chosen[index].id);
  return isCurrent ? { isRemoved: outliers.options === null, found } : null;
}

export function OutliersTool({ chosen, missing }: ToolProps): ReactElement {
  const outliers = useOutliers(chosen);
  const showsRemoved = useDrafts((drafts) => drafts.showsRemoved);
  const rule = useOptions(({ removeOutliers }) => (removeOutliers?.rule === "global" ? "global" : "local"));
  const count = outliers?.found.reduce((sum, found) => sum + found.count, 0) ?? 0;
  return (
    <>
      <p className="muted">Removes stray points: those far from their neighbours, compared with the points around.</p>
      <PreviewAndRun missing={missing} onPreview={previewOutliers} onRun={removeOutliersOfChosen}>
        Remove outliers
      </PreviewAndRun>
      {outliers?.isRemoved === false && (
        <p role="status">
          {count === 0 ? "There are no outliers. A lower threshold finds more." : wouldGo(count, chosen)}
        </p>
      )}
      {outliers?.isRemoved && (
        <Check checked={showsRemoved} onChange={(checked) => useDrafts.setState({ showsRemoved: checked })}>
          Show what was removed
        </Check>
      )}
      <OptionsForm job="removeOutliers" title="Options" used={{ threshold: DEFAULT_THRESHOLDS[rule] }} />
    </>
  );
}
