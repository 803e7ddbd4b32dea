import { Dices } from "lucide-react";
import { type ReactElement, useEffect } from "react";
import { useDisplay } from "../../../state/complete/display.ts";
import { knownClasses, requestShippedClasses, sampleShapes } from "../../../state/complete/sample.ts";
import { setOption, useOptions } from "../../../state/options.ts";
import { useWorkspace } from "../../../state/workspace.ts";
import { WeightsFold } from "../../learning/weights-fold.tsx";
import { Choice } from "../../library/choice.tsx";
import { OptionsForm } from "../../shared/options-form.tsx";
import { RunButton, Step } from "../../shared/step.tsx";

export function SampleSteps(): ReactElement {
  const workspace = useWorkspace();
  const display = useDisplay();
  const seed = useOptions((options) => Number(options.sampleShapes?.seed ?? 0));
  const { samples } = workspace.completions;
  const classes = knownClasses(workspace, display);
  useEffect(() => {
    if (!classes) requestShippedClasses();
  }, [classes]);
  const wanted = display.className ?? samples?.className;
  const className = classes?.find((name) => name === wanted) ?? classes?.[0];
  const done = samples !== null && samples.className === className;
  const sampleOthers = (): void => {
    setOption("sampleShapes", "seed", seed + 1);
    if (className) sampleShapes(className);
  };
  return (
    <>
      <Step number={1} title="Choose the class" done={className !== undefined} current={!className}>
        <p className="muted">The network makes up shapes, which shows what it has learned of a class.</p>
        <Choice
          label="Class"
          titles={(classes ?? []).map((name) => [name, name])}
          chosen={className ?? ""}
          onChoose={(chosen) => useDisplay.setState({ className: chosen })}
        />
      </Step>
      <Step number={2} title="Sample" method="3D ShapeNets" done={done} current={className !== undefined}>
        <div className="button-row">
          <RunButton
            primary
            missing={className ? undefined : "The classes have not loaded yet."}
            onPress={() => className && sampleShapes(className)}
          >
            Sample
          </RunButton>
          {done && (
            <RunButton icon={Dices} onPress={sampleOthers}>
              Others
            </RunButton>
          )}
        </div>
        <div>
          <OptionsForm job="sampleShapes" title="Options" omit={["device"]} />
          <WeightsFold kind="shapenets" />
        </div>
      </Step>
    </>
  );
}
