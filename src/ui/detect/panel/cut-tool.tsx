import { FilePlus2, X } from "lucide-react";
import { type ReactElement, useId } from "react";
import { cutExample, stopCutting, useCutting } from "../../../state/detect/cutting.ts";
import { activeScene, useWorkspace } from "../../../state/workspace.ts";
import { CLASS_LIST_ID } from "../../library/role-row.tsx";
import { faultOf, withShortNumbers } from "../../shared/box/box.ts";
import { BoxFields } from "../../shared/box/box-fields.tsx";
import { Button, IconButton } from "../../shared/buttons.tsx";
import { Check } from "../../shared/check.tsx";
import { chooseFiles } from "../../shared/incoming-files.ts";
import { RunButton, Step } from "../../shared/step.tsx";

/** Takes the place of the flow while examples are cut out of the scene. */
export function CutTool(): ReactElement {
  const id = useId();
  const scene = useWorkspace(activeScene);
  const { box, className, leavesGround, outcome } = useCutting();
  const withoutBox = box ? faultOf(box) : "Box an object first.";
  const missing = withoutBox ?? (className.trim() === "" ? "Name the class first." : undefined);
  return (
    <section className="cut-tool" aria-labelledby={id}>
      <header>
        <h2 id={id}>Cut examples out of a scene</h2>
        <IconButton autoFocus icon={X} label="Close the tool" onPress={stopCutting} />
      </header>
      <ol className="steps">
        <Step number={1} title="Box an object" done={box !== null} current={box === null}>
          {scene ? (
            <p className="muted">
              {box
                ? "Drag the box's faces to fit it, or click another object."
                : `Click an object in ${scene.cloud.name}.`}
            </p>
          ) : (
            <>
              <p className="muted">Add a scene, or choose Cut examples in the ⋯ menu of a listed cloud.</p>
              <Button primary icon={FilePlus2} onPress={() => chooseFiles({ role: "scene" })}>
                Add scene
              </Button>
            </>
          )}
          {box && <BoxFields box={box} onChange={(box) => useCutting.setState({ box })} />}
          {scene && !box && (
            <Button onPress={() => useCutting.setState({ box: withShortNumbers(scene.info), outcome: undefined })}>
              Start with the whole scene
            </Button>
          )}
          <Check checked={leavesGround} onChange={(leavesGround) => useCutting.setState({ leavesGround })}>
            Leave out ground and walls
          </Check>
        </Step>
        <Step number={2} title="Name its class" current={box !== null}>
          <input
            aria-label="Class of the example"
            placeholder="chair"
            spellCheck={false}
            list={CLASS_LIST_ID}
            value={className}
            onChange={({ target }) => useCutting.setState({ className: target.value })}
            onKeyDown={({ key }) => key === "Enter" && !missing && cutExample()}
          />
          <div className="button-row">
            <RunButton
              primary
              missing={outcome && !box ? "Box the next object, or go on to train." : missing}
              onPress={cutExample}
            >
              Add example
            </RunButton>
            <Button primary={outcome !== undefined && !box} onPress={stopCutting}>
              Done
            </Button>
          </div>
          <p role="status" className={outcome && "outcome"}>
            {outcome}
          </p>
        </Step>
      </ol>
    </section>
  );
}
