import type { ComponentProps, ReactElement } from "react";
import { offeredScreens, type Screen, switchScreen, useScreen } from "../../../state/detect/display.ts";
import { useWorkspace } from "../../../state/workspace.ts";
import { ResultsHeader } from "../../shared/results-header.tsx";
import { Segments } from "../../shared/segments.tsx";
import { ThresholdSlider } from "./threshold-slider.tsx";

const TITLES: Readonly<Record<Screen, string>> = {
  objects: "Objects",
  comparison: "Methods",
  evaluation: "Evaluation",
};

interface Props extends Omit<ComponentProps<typeof ResultsHeader>, "tools"> {
  readonly threshold?: ComponentProps<typeof ThresholdSlider>;
}

/** With the threshold, and the way to the other screens once there are any. */
export function DetectHeader({ threshold, ...props }: Props): ReactElement {
  const screen = useScreen();
  const offered = offeredScreens(useWorkspace());
  const titles = Object.fromEntries(offered.map((name) => [name, TITLES[name]])) as typeof TITLES;
  const tools = (
    <>
      {threshold && <ThresholdSlider {...threshold} />}
      {offered.length > 1 && <Segments label="Show" titles={titles} chosen={screen} onChoose={switchScreen} />}
    </>
  );
  return <ResultsHeader {...props} tools={tools} />;
}
