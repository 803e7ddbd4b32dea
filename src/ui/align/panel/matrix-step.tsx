import { ArrowLeftRight, Check, Copy, Save, Stamp } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { Pose } from "../../../core/cloud/pose.ts";
import { invert } from "../../../core/cloud/rigid.ts";
import { formatPose } from "../../../core/formats/pose-file.ts";
import type { Alignment } from "../../../state/align/alignments.ts";
import { applyPose, savePose } from "../../../state/align/export.ts";
import type { Pair } from "../../../state/align/pair.ts";
import { showFailure } from "../../../state/messages.ts";
import { useOptions } from "../../../state/options.ts";
import { useExportChoice } from "../../../state/prepare/export-format.ts";
import { useWorkspace } from "../../../state/workspace.ts";
import { ExportFields } from "../../library/export-fields.tsx";
import { ActionMenu, Button, IconButton } from "../../shared/buttons.tsx";
import { Fold } from "../../shared/fold.tsx";
import { formatCoordinate } from "../../shared/format.ts";
import { Notice } from "../../shared/marks.tsx";
import { Step } from "../../shared/step.tsx";
import { radiusOf } from "../../viewport/look.ts";
import { isAligned } from "./align-step.tsx";
import { LoadMatrix } from "./load-matrix.tsx";

/** Sizes whose thousandth is the last digit shown: of the rotation, and of the shift over the cloud's radius. */
const ROTATION_DETAIL = 0.1;
const SHIFT_DETAIL = 0.1;

export function MatrixStep({ pair }: { readonly pair: Pair | undefined }): ReactElement {
  return (
    <Step number={3} title="Use the matrix" current={isAligned(pair, useOptions())}>
      {pair?.result ? (
        <Matrix key={`${pair.sourceId} ${pair.targetId}`} pair={pair} result={pair.result} />
      ) : (
        <>
          <p className="muted">It takes the source to the target, in the files' own coordinates.</p>
          {pair && <LoadMatrix pair={pair} />}
        </>
      )}
    </Step>
  );
}

function Matrix({ pair, result }: { readonly pair: Pair; readonly result: Alignment }): ReactElement {
  const clouds = useWorkspace((workspace) => workspace.clouds);
  const [isInverse, setInverse] = useState(false);
  const exportKind = useExportChoice(({ kind }) => kind);
  const [copied, setCopied] = useState<string>();
  const pose = isInverse ? invert(result.targetFromSource) : result.targetFromSource;
  const [from, to] = isInverse ? [pair.target, pair.source] : [pair.source, pair.target];
  const title = isInverse ? "Target to source" : "Source to target";
  const text = formatPose(pose);
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(text);
    setCopied(text);
  };
  const applications = [from, ...clouds.filter((entry) => entry !== from)].map((entry) => ({
    id: entry.id,
    label: `Add a moved copy of ${entry.cloud.name}`,
    icon: Stamp,
    run: () => applyPose(entry, to.cloud, pose),
  }));
  return (
    <>
      {result.verdict === "failed" && <Notice>This matrix does not align the scans.</Notice>}
      <div className="matrix">
        <header>
          <h3 aria-live="polite">{title}</h3>
          <IconButton icon={ArrowLeftRight} label="Invert the matrix" onPress={() => setInverse(!isInverse)} />
          <IconButton
            icon={copied === text ? Check : Copy}
            label={copied === text ? "Copied" : "Copy the matrix"}
            onPress={() => copy().catch((error) => showFailure("Copying", error))}
          />
          <IconButton icon={Save} label="Save the matrix" onPress={() => savePose(from.cloud, to.cloud, pose)} />
        </header>
        <MatrixTable title={title} pose={pose} size={radiusOf(from)} />
      </div>
      <div className="button-row">
        <LoadMatrix pair={pair} />
        <ActionMenu actions={applications}>
          <Button icon={Stamp}>Apply to…</Button>
        </ActionMenu>
      </div>
      <Fold title="Export format" status={exportKind ?? "each cloud's own"}>
        <ExportFields sources={[pair.source.cloud, pair.target.cloud]} />
      </Fold>
    </>
  );
}

function MatrixTable({
  title,
  pose,
  size,
}: {
  readonly title: string;
  readonly pose: Pose;
  readonly size: number;
}): ReactElement {
  const format = (value: number, row: number, column: number): string =>
    row === 3
      ? String(column === 3 ? 1 : 0)
      : formatCoordinate(value, column === 3 ? SHIFT_DETAIL * size : ROTATION_DETAIL);
  return (
    <table aria-label={title} title="In the files' own coordinates. Copy and Save give every digit.">
      <tbody>
        {Array.from(pose.entries(), ([row, values]) => (
          <tr key={row}>
            {Array.from(values.entries(), ([column, value]) => (
              <td key={column}>{format(value, row, column)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
