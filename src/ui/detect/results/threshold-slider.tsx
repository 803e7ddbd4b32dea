import { RotateCcw } from "lucide-react";
import type { ReactElement } from "react";
import { rounded } from "../../../core/text.ts";
import { chooseThreshold, chosenThreshold } from "../../../state/detect/threshold.ts";
import { useOptions } from "../../../state/options.ts";
import { IconButton } from "../../shared/buttons.tsx";

/** Few enough that each step changes the second digit. */
const STEPS = 40;

/** Its scale is logarithmic, as the thresholds of use lie near the low end. */
export function ThresholdSlider({ value, least }: { readonly value: number; readonly least: number }): ReactElement {
  const isChosen = useOptions(chosenThreshold) !== undefined;
  const thresholdAt = (step: number): number => Math.max(least, rounded(least ** (1 - step / STEPS), 2));
  return (
    <div className="threshold">
      <label>
        Threshold
        <input
          type="range"
          min={0}
          max={STEPS}
          value={Math.round(STEPS * (1 - Math.log(value) / Math.log(least))) || 0}
          aria-valuetext={String(value)}
          onChange={({ target }) => chooseThreshold(thresholdAt(target.valueAsNumber))}
        />
      </label>
      <span aria-hidden>{rounded(value, 3)}</span>
      <IconButton
        icon={RotateCcw}
        label="Reset the threshold"
        missing={isChosen ? undefined : "The threshold is the default."}
        onPress={() => chooseThreshold(undefined)}
      />
    </div>
  );
}
