import { Search } from "lucide-react";
import type { ReactElement } from "react";
import { attemptAnew } from "../../../state/align/register.ts";
import { chosenCloud, classifiedOf, readingOptions, settingsText } from "../../../state/complete/chosen.ts";
import { classifyCloud, findSimilar } from "../../../state/complete/classify.ts";
import { useOptions } from "../../../state/options.ts";
import { useWorkspace } from "../../../state/workspace.ts";
import { WeightsFold } from "../../learning/weights-fold.tsx";
import { RunButton, Step } from "../../shared/step.tsx";
import { CloudFields } from "./cloud-fields.tsx";

export function ClassifySteps(): ReactElement {
  const workspace = useWorkspace();
  const options = useOptions();
  const chosen = chosenCloud(workspace);
  const done = classifiedOf(workspace)?.settings === settingsText(workspace, readingOptions(options));
  return (
    <>
      <Step number={1} title="Choose the shape" done={chosen !== undefined} current={!chosen}>
        <CloudFields label="Shape" hint="Whole, upright objects, one a file, as points or meshes." />
      </Step>
      <Step number={2} title="Classify" method="3D ShapeNets" done={done} current={chosen !== undefined && !done}>
        <div className="button-row">
          <RunButton
            primary={!done}
            missing={chosen ? undefined : "Add a shape first."}
            onPress={() => chosen && attemptAnew((work) => classifyCloud(work, chosen))}
          >
            Classify
          </RunButton>
        </div>
        <WeightsFold kind="shapenets" />
      </Step>
      <Step number={3} title="Find similar shapes" current={done}>
        <p className="muted">Ranks your other clouds by how like this one they are.</p>
        <div className="button-row">
          <RunButton
            primary={done}
            icon={Search}
            missing={workspace.clouds.length > 1 ? undefined : "Add two shapes or more first."}
            onPress={() => chosen && attemptAnew((work) => findSimilar(work, chosen))}
          >
            Find similar
          </RunButton>
        </div>
      </Step>
    </>
  );
}
