import { Compass, ScanEye } from "lucide-react";
import type { ReactElement } from "react";
import { attemptAnew } from "../../../state/align/register.ts";
import { changeScan, isCompletionStale, type Scanned, scannedOf } from "../../../state/complete/chosen.ts";
import { changeViews, completeScan, planNextView, scanFrom } from "../../../state/complete/complete.ts";
import { useOptions } from "../../../state/options.ts";
import { useWorkspace } from "../../../state/workspace.ts";
import { WeightsFold } from "../../learning/weights-fold.tsx";
import { DEVICE_TITLES } from "../../learning/wording.ts";
import { CloudSelect } from "../../library/cloud-select.tsx";
import { Fold } from "../../shared/fold.tsx";
import { OptionFields, OptionsForm } from "../../shared/options-form.tsx";
import { RunButton, Step } from "../../shared/step.tsx";
import { cameraPosition } from "../../viewport/viewers.ts";
import { CloudFields } from "./cloud-fields.tsx";
import { ViewList } from "./view-list.tsx";

export function CompleteSteps(): ReactElement {
  const workspace = useWorkspace();
  const options = useOptions();
  const scanned = scannedOf(workspace);
  const done = scanned?.result !== undefined && !isCompletionStale(workspace, options, scanned);
  return (
    <>
      <Step number={1} title="Choose the scan" done={scanned !== undefined} current={!scanned}>
        <CloudFields label="Scan" hint="One side of one piece of furniture, cut out of its surroundings." />
        {scanned && <ViewList scanned={scanned} />}
      </Step>
      <Step number={2} title="Complete" method="3D ShapeNets" done={done} current={scanned !== undefined && !done}>
        <div className="button-row">
          <RunButton
            primary={!done}
            missing={scanned ? undefined : "Add a scan first."}
            onPress={() => scanned && attemptAnew((work) => completeScan(work, scanned.scanId))}
          >
            Complete
          </RunButton>
        </div>
        <div>
          <OptionsForm
            job="complete"
            title="Options"
            omit={["up"]}
            used={scanned?.result?.completion}
            choiceTitles={DEVICE_TITLES}
          />
          <WeightsFold kind="shapenets" />
        </div>
      </Step>
      <Step number={3} title="Look again" method="Next best view" current={done}>
        <div className="button-row">
          <RunButton
            primary={!scanned?.result?.plan}
            icon={Compass}
            missing={done ? undefined : "Complete the scan first."}
            onPress={() => scanned && planNextView(scanned)}
          >
            Plan the next view
          </RunButton>
        </div>
        {scanned && <MoreViews scanned={scanned} />}
      </Step>
    </>
  );
}

function MoreViews({ scanned }: { readonly scanned: Scanned }): ReactElement {
  const { scanId, views, whole } = scanned;
  const others = useWorkspace((workspace) => workspace.clouds).filter((entry) => !views.includes(entry));
  const scanHere = (): void => {
    const position = cameraPosition();
    if (position) scanFrom(whole ?? views[0], position, whole && scanId);
  };
  return (
    <>
      <div className="button-row">
        <RunButton icon={ScanEye} onPress={scanHere}>
          Scan from here
        </RunButton>
        <p className="muted">
          {whole
            ? `Adds what the camera sees of ${whole.cloud.name}.`
            : "If this cloud is a whole model, this completes the side that the camera sees."}
        </p>
      </div>
      <Fold title="Other clouds and options">
        <div className="option">
          <CloudSelect
            entries={others.filter((entry) => entry !== whole)}
            chosen={undefined}
            onChoose={(id) => changeViews(scanId, (otherIds) => [...otherIds, id])}
          >
            Add a view
          </CloudSelect>
          <p>Another scan of the object, in the same coordinates. Align can move it there.</p>
        </div>
        <div className="option">
          <CloudSelect
            entries={others}
            chosen={whole}
            noneTitle="None"
            onChoose={(id) => changeScan(scanId, () => ({ wholeId: id || undefined }), "Choose the whole model")}
          >
            Whole model
          </CloudSelect>
          <p>Of the same object, in the same coordinates, to take virtual scans of</p>
        </div>
        <OptionFields job="nextView" only={["candidates"]} />
      </Fold>
    </>
  );
}
