import { ArrowLeft, Download, Play } from "lucide-react";
import type { ReactElement } from "react";
import { counted } from "../../core/text.ts";
import { entriesOf, isUnfinished, kindsFor, NETWORK_KINDS, type WeightsEntry } from "../../state/learning/learning.ts";
import { closeTraining, tickedShapes, useRun, useTrainingPanel } from "../../state/learning/panel.ts";
import {
  classesAmong,
  ownShapes,
  resumeTraining,
  startOf,
  startTraining,
  TRAINERS,
} from "../../state/learning/train.ts";
import { exportWeights, takeUpWeights } from "../../state/learning/weights.ts";
import { type CloudEntry, useWorkspace } from "../../state/workspace.ts";
import { Choice } from "../library/choice.tsx";
import { AddButtons } from "../shared/add-buttons.tsx";
import { Button } from "../shared/buttons.tsx";
import { OptionFields, OptionsForm } from "../shared/options-form.tsx";
import { RunButton, Step } from "../shared/step.tsx";
import { useOpenTask } from "../shell/tasks.ts";
import { useShownWeights } from "./use-shown-weights.ts";
import { DEVICE_TITLES, describeEpochs } from "./wording.ts";
import "./learning.css";

export function TrainingPanel(): ReactElement {
  const workspace = useWorkspace();
  const panel = useTrainingPanel();
  const shown = useShownWeights();
  const task = useOpenTask();
  const { kind } = panel;
  const { job, hidden, design, learnsClasses } = TRAINERS[kind];
  const shapes = tickedShapes(workspace, panel);
  const start = startOf(workspace, panel);
  const noShapes = workspace.clouds.length > 0 ? "Tick a shape first." : "Add some shapes first.";
  const missing = shapes.length === 0 ? noShapes : undefined;
  const starts = entriesOf(workspace.learning, kind).map(({ id, weights }) => [id, weights.name] as const);
  return (
    <div className="training-panel">
      <button type="button" className="back" onClick={closeTraining}>
        <ArrowLeft /> Back to {task.title}
      </button>
      <ol className="steps">
        <Step number={1} title="Choose the shapes" done={!missing} current={missing !== undefined}>
          <p className="muted">{describeShapes(shapes, learnsClasses)}</p>
          <AddButtons />
        </Step>
        <Step number={2} title="Train" method={NETWORK_KINDS[kind].title} done={!!shown} current={!missing && !shown}>
          <div className="training-fields">
            <Choice
              label="Network"
              titles={kindsFor(task.name).map((each) => [each, NETWORK_KINDS[each].title])}
              chosen={kind}
              onChoose={(chosen) => useTrainingPanel.setState({ kind: chosen })}
            />
            <Choice
              label="Start from"
              titles={[["shipped", "Shipped"], ["scratch", "Scratch"], ...starts]}
              chosen={start}
              onChoose={(chosen) => useTrainingPanel.setState({ start: chosen })}
            />
            <OptionFields job={job} only={["epochs"]} used={{ epochs: TRAINERS[kind].epochs }} />
          </div>
          <div className="button-row">
            <RunButton primary={!shown} missing={missing} onPress={startTraining}>
              {start === "scratch" ? "Train" : "Fine-tune"}
            </RunButton>
          </div>
          <OptionsForm
            job={job}
            title="Options"
            choiceTitles={DEVICE_TITLES}
            omit={["epochs", ...hidden, ...(start === "scratch" ? [] : design)]}
          />
        </Step>
        <Step number={3} title="Use the weights" current={shown !== undefined}>
          {shown ? (
            <Outcome entry={shown} withoutShapes={missing} />
          ) : (
            <p className="muted">They are kept after each epoch, so you can cancel and resume.</p>
          )}
        </Step>
      </ol>
    </div>
  );
}

function describeShapes(shapes: readonly CloudEntry[], learnsClasses: boolean | undefined): string {
  const count = counted(shapes.length, "shape");
  if (!learnsClasses) {
    const what = shapes.length > 0 ? `${count} ticked.` : "Whole objects or scans, in any unit.";
    return `${what} It learns from pairs that it cuts and turns itself.`;
  }
  if (shapes.length === 0) return "Whole, upright objects, in a folder for each class.";
  return `${count} of ${counted(classesAmong(shapes).length, "class", "classes")} ticked. Check their classes in the list.`;
}

interface OutcomeProps {
  readonly entry: WeightsEntry;
  readonly withoutShapes: string | undefined;
}

function Outcome({ entry, withoutShapes }: OutcomeProps): ReactElement {
  const { weights } = entry;
  const hasOwnShapes = useWorkspace((workspace) => ownShapes(workspace, entry) !== undefined);
  const canResume = useRun(({ run }) => run?.id !== entry.id) && isUnfinished(weights);
  return (
    <>
      <p>
        <strong>{weights.name}</strong> <span className="muted">{describeEpochs(weights)}</span>
      </p>
      {canResume && (
        <div className="button-row">
          <RunButton
            primary
            icon={Play}
            missing={hasOwnShapes ? undefined : withoutShapes}
            onPress={() => resumeTraining(entry)}
          >
            Resume
          </RunButton>
          {!hasOwnShapes && (
            <p className="muted">Its own shapes are not all here, so it goes on with the ticked ones.</p>
          )}
        </div>
      )}
      <div className="button-row">
        <Button primary={!isUnfinished(weights)} onPress={() => takeUpWeights(entry)}>
          Use them
        </Button>
        <RunButton icon={Download} aria-label="Export the weights" onPress={() => exportWeights(entry)}>
          Export
        </RunButton>
      </div>
    </>
  );
}
