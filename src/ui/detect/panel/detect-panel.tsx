import { FilePlus2, FolderPlus, Save } from "lucide-react";
import { lazy, type ReactElement, Suspense } from "react";
import { MISSING_LENGTHS } from "../../../core/detection/pcl/lengths.ts";
import { counted } from "../../../core/text.ts";
import { startCutting, useCutting } from "../../../state/detect/cutting.ts";
import { useDetectDisplay } from "../../../state/detect/display.ts";
import { findObjects } from "../../../state/detect/search.ts";
import { changeSinceTraining, PRISM_ONLY } from "../../../state/detect/staleness.ts";
import { useShownSearch } from "../../../state/detect/threshold.ts";
import { METHOD_NAMES, METHOD_TITLES, train } from "../../../state/detect/train.ts";
import { useOptions } from "../../../state/options.ts";
import { usePclImport } from "../../../state/pcl-import.ts";
import { saveModel } from "../../../state/save.ts";
import { activeModel, activeScene, activeSearch, cloudsWithRole, useWorkspace } from "../../../state/workspace.ts";
import { Button } from "../../shared/buttons.tsx";
import { formatDuration } from "../../shared/format.ts";
import { chooseFiles } from "../../shared/incoming-files.ts";
import { Notice } from "../../shared/marks.tsx";
import { OptionsForm } from "../../shared/options-form.tsx";
import { Segments } from "../../shared/segments.tsx";
import { RunButton, Step } from "../../shared/step.tsx";
import { type FlowStep, nextStep, showEvidence } from "../flow.ts";
import { later } from "../later.ts";
import { EVIDENCE_TITLES } from "../wording.ts";
import { ClassPicker } from "./class-picker.tsx";
import { JudgeStep } from "./judge-step.tsx";
import { SizeRange } from "./size-range.tsx";
import { Upright } from "./upright.tsx";
import "../detect.css";

const PclImportDialog = lazy(() => import("../pcl-import-dialog.tsx"));
const CutTool = later("CutTool");
const CHOICE_TITLES = { ...METHOD_NAMES, "Not set": "Auto" };

interface StepProps {
  readonly next: FlowStep;
}

export function DetectPanel(): ReactElement {
  const next = nextStep(useWorkspace(), useOptions());
  const isCutting = useCutting(({ isOpen }) => isOpen);
  const { pending } = usePclImport();
  return (
    <>
      {isCutting ? (
        <CutTool />
      ) : (
        <ol className="steps detect-steps">
          <ExamplesStep next={next} />
          <TrainStep next={next} />
          <SearchStep next={next} />
          <VotesStep next={next} />
          <JudgeStep />
        </ol>
      )}
      <Suspense>{pending && <PclImportDialog key={pending.name} {...pending} />}</Suspense>
    </>
  );
}

function ExamplesStep({ next }: StepProps): ReactElement {
  const workspace = useWorkspace();
  const examples = cloudsWithRole(workspace, "training");
  const background = cloudsWithRole(workspace, "background").length;
  const classes = new Set(examples.map(({ className }) => className));
  return (
    <Step number={1} title="Add examples" done={examples.length > 0} current={next === "examples"}>
      <p className="muted">
        {examples.length > 0
          ? `${counted(examples.length, "example")} of ${counted(classes.size, "class", "classes")}${background > 0 ? `, and ${background} of background` : ""}.`
          : "One whole object a file. Its class is guessed from the folder or file name."}
      </p>
      <div className="button-row">
        <Button icon={FilePlus2} onPress={() => chooseFiles({ role: "training" })}>
          Add files
        </Button>
        <Button icon={FolderPlus} onPress={() => chooseFiles({ folder: true, role: "training" })}>
          Add folder
        </Button>
      </div>
      <div className="links">
        <button type="button" className="link" title="Box an object in a scene" onClick={() => startCutting()}>
          Cut from a scene
        </button>
        <button
          type="button"
          className="link"
          title="Clouds that hold none of the classes. The model learns not to find objects in such places."
          onClick={() => chooseFiles({ role: "background" })}
        >
          Add background
        </button>
      </div>
    </Step>
  );
}

function TrainStep({ next }: StepProps): ReactElement {
  const workspace = useWorkspace();
  const options = useOptions();
  const change = changeSinceTraining(workspace, options);
  const entry = activeModel(workspace);
  const hasExamples = cloudsWithRole(workspace, "training").length > 0;
  const settings = entry?.model.settings;
  const chosen = options.train?.method ?? (change ? undefined : settings?.method);
  const method = Object.entries(METHOD_TITLES).find(([name]) => name === chosen)?.[1];
  const origin =
    settings?.method === "pcl"
      ? `from PCL, with ${MISSING_LENGTHS.map(({ key, title }) => `${title.toLowerCase()} ${settings[key]}`).join(", ")}`
      : "from a file";
  const missing = entry ? "To train another model, add examples." : "Add examples first, or drop a saved model.";
  return (
    <Step number={2} title="Train" method={method} done={entry !== undefined} current={next === "train"}>
      {entry && change && hasExamples ? (
        <Notice>
          The {change} have changed since {entry.name} was trained. Train again to use them.
        </Notice>
      ) : (
        entry && (
          <p className="muted" role="status">
            {entry.name}: {counted(entry.model.classes.length, "class", "classes")},{" "}
            {entry.training ? `trained in ${formatDuration(entry.training.ms)}` : origin}.
          </p>
        )
      )}
      <Upright />
      <div className="button-row">
        <RunButton primary={next === "train"} missing={hasExamples ? undefined : missing} onPress={train}>
          Train
        </RunButton>
        {entry && (
          <Button icon={Save} onPress={() => saveModel(entry)}>
            Save model
          </Button>
        )}
      </div>
      <OptionsForm
        job="train"
        title="Training options"
        used={settings?.method === "pcl" ? undefined : settings}
        omit={["up"]}
        choiceTitles={CHOICE_TITLES}
      />
    </Step>
  );
}

function SearchStep({ next }: StepProps): ReactElement {
  const workspace = useWorkspace();
  const scene = activeScene(workspace);
  const search = activeSearch(workspace);
  const isPrism = activeModel(workspace)?.model.settings.method === "prism";
  const withoutScene = scene ? undefined : "Drop a cloud anywhere, and it is searched at once.";
  const missing = workspace.modelId === null ? "Train a model first." : withoutScene;
  return (
    <Step number={3} title="Search a scene" done={search !== undefined} current={next === "scene" || next === "search"}>
      {scene && (
        <p className="muted">
          {scene.cloud.name}
          {search && `, searched in ${formatDuration(search.ms)}.`}
        </p>
      )}
      <div className="button-row">
        <RunButton primary={next === "search"} missing={missing} onPress={() => findObjects()}>
          Find objects
        </RunButton>
        <Button icon={FilePlus2} primary={next === "scene"} onPress={() => chooseFiles({ role: "scene" })}>
          Add scene
        </Button>
      </div>
      <OptionsForm
        job="detect"
        title="Search options"
        omit={["class", ...(isPrism ? [] : PRISM_ONLY)]}
        choiceTitles={CHOICE_TITLES}
      >
        <SizeRange isOffered={isPrism} />
      </OptionsForm>
    </Step>
  );
}

function VotesStep({ next }: StepProps): ReactElement {
  const search = useShownSearch();
  const evidence = useDetectDisplay((display) => display.evidence);
  return (
    <Step number={4} title="See the votes" current={next === "explore"}>
      {search ? (
        <>
          <ClassPicker search={search} />
          <Segments label="Evidence" titles={EVIDENCE_TITLES} chosen={evidence} onChoose={showEvidence} />
        </>
      ) : (
        <p className="muted">Each class's votes gather at its centre.</p>
      )}
    </Step>
  );
}
