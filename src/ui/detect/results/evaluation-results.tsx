import { Table2 } from "lucide-react";
import { type ReactElement, useMemo } from "react";
import type { Evaluation, Outcome } from "../../../core/detection/evaluation-summary.ts";
import { counted } from "../../../core/text.ts";
import { sampleOf, showSome } from "../../../state/detect/display.ts";
import { evaluationBasis } from "../../../state/detect/evaluate.ts";
import { type Evaluated, evaluationAt, NOTHING } from "../../../state/detect/evaluation.ts";
import { exportEvaluation } from "../../../state/detect/export.ts";
import { chosenThreshold } from "../../../state/detect/threshold.ts";
import { useOptions } from "../../../state/options.ts";
import { cloudsWithRole, useWorkspace } from "../../../state/workspace.ts";
import { ConfusionMatrix, type MatrixCell } from "../../shared/confusion-matrix.tsx";
import { formatPercent } from "../../shared/format.ts";
import { Notice } from "../../shared/marks.tsx";
import { classColors } from "../../shared/palette.ts";
import { TABLE_TITLES } from "../wording.ts";
import { Curves } from "./curves.tsx";
import { DetectHeader } from "./detect-header.tsx";

/** Every class's best peak is scored however weak, so this only bounds the slider. */
const LEAST_THRESHOLD = 0.02;

/** The evaluated clouds whose outcomes pass a test, as a control that shows them. */
export type CloudsWhere = (
  passes: (outcome: Outcome) => boolean,
) => Required<Pick<MatrixCell, "isPressed" | "onPress">>;

export function EvaluationResults(): ReactElement | null {
  const workspace = useWorkspace();
  const options = useOptions();
  const chosen = chosenThreshold(options);
  const evaluated = workspace.evaluation;
  const evaluation = useMemo(() => evaluated && evaluationAt(evaluated, chosen), [evaluated, chosen]);
  if (!evaluation) return null;

  const { classes, labels, confusion, outcomes, clouds, accuracy, threshold } = evaluation;
  const classColor = classColors(workspace);
  const visibleOf = new Map(workspace.clouds.map(({ id, visible }) => [id, visible]));
  const visibleCount = workspace.clouds.filter(({ visible }) => visible).length;
  const cloudsWhere: CloudsWhere = (passes) => {
    const ids = clouds.filter(({ id }, at) => passes(outcomes[at]) && visibleOf.has(id)).map(({ id }) => id);
    const sample = sampleOf(ids);
    const isPressed = ids.length > 0 && sample.length === visibleCount && sample.every((id) => visibleOf.get(id));
    return { isPressed, onPress: () => showSome(isPressed ? clouds.map(({ id }) => id) : ids) };
  };
  const rows = labels.map((name, label) => ({
    name,
    cells: confusion[label].map((count, column) => ({
      count,
      isMatch: column === Math.min(label, classes.length),
      title: `Show each ${name} ${column < classes.length ? `found as ${classes[column]}` : `with ${NOTHING}`}`,
      ...(count > 0 &&
        cloudsWhere((outcome) => outcome.label === label && (outcome.found ?? classes.length) === column)),
    })),
  }));
  const exports = (Object.keys(TABLE_TITLES) as (keyof typeof TABLE_TITLES)[]).map((table) => ({
    label: `${TABLE_TITLES[table]} as CSV`,
    icon: Table2,
    run: () => exportEvaluation(evaluation, table),
  }));
  const isStale = evaluation.basis !== evaluationBasis(workspace, options);
  return (
    <>
      <DetectHeader exports={exports} threshold={{ value: threshold, least: LEAST_THRESHOLD }}>
        {formatPercent(accuracy)} right <span className="muted">of {outcomes.length}</span>
      </DetectHeader>
      <Provenance
        evaluation={evaluation}
        examples={isStale ? undefined : cloudsWithRole(workspace, "training").length}
      />
      {isStale && <Notice>The clouds, the model or the options have changed. Press Evaluate to renew this.</Notice>}
      <div className="results-body evaluated">
        <ConfusionMatrix
          label="Clouds of each label found as each class"
          columns={[...classes.map((name) => ({ name, color: classColor(name) })), { name: "nothing" }]}
          rows={rows}
        />
        <Curves evaluation={evaluation} cloudsWhere={cloudsWhere} />
      </div>
    </>
  );
}

interface ProvenanceProps {
  readonly evaluation: Evaluated & Evaluation;
  /** The length of the training list, if that is still as it was. */
  readonly examples?: number;
}

/** Says whether the clouds were new to the model, which decides what the figures are worth. */
function Provenance({ evaluation: { kind, subject, clouds }, examples = 0 }: ProvenanceProps): ReactElement {
  const seen = clouds.filter(({ wasTrainedOn }) => wasTrainedOn).length;
  if (seen > 0) {
    return (
      <Notice>
        {subject} was trained on {seen} of these {counted(clouds.length, "cloud")}, so the figures are too good.
      </Notice>
    );
  }
  if (clouds.some(({ wasTrainedOn }) => wasTrainedOn === null)) {
    return (
      <Notice>{subject} does not list all its examples. The figures hold only if these were not among them.</Notice>
    );
  }
  const unscored = examples - clouds.length;
  return (
    <p className="results-reason muted">
      {kind === "test"
        ? `${subject} was trained on none of these clouds.`
        : `${subject}, cross-validated: each example was scored by a model trained without it.`}
      {kind !== "test" && unscored > 0 && ` Not scored: ${unscored} alone in a class.`}
    </p>
  );
}
