import { Camera, Focus, SlidersHorizontal } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Dialog, DialogTrigger, Popover } from "react-aria-components";
import { type Coloring, useViewSettings } from "../../state/view.ts";
import { UP_DIRECTIONS, type UpDirection } from "../../viewer/up-direction.ts";
import { IconButton } from "../shared/buttons.tsx";
import { Check } from "../shared/check.tsx";
import type { ColoringChoice } from "./coloring.ts";
import { savePicture } from "./save-picture.ts";
import { frameEverything } from "./viewers.ts";

const change = useViewSettings.setState;

export function ViewToolbar({
  guessedUp,
  children,
}: {
  readonly guessedUp: UpDirection | undefined;
  readonly children: ReactNode;
}): ReactElement {
  const { up } = useViewSettings();
  return (
    <div className="view-toolbar floating">
      {children}
      {guessedUp && (
        <>
          <select
            aria-label="Up axis"
            title="Up axis"
            value={up ?? ""}
            onChange={({ target }) => change({ up: (target.value as UpDirection | "") || null })}
          >
            <option value="">{guessedUp} up (auto)</option>
            {Object.keys(UP_DIRECTIONS).map((direction) => (
              <option key={direction} value={direction}>
                {direction} up
              </option>
            ))}
          </select>
          <span className="divider" />
        </>
      )}
      <IconButton icon={Focus} label="Frame everything (F)" onPress={frameEverything} />
      <DialogTrigger>
        <IconButton icon={SlidersHorizontal} label="Display settings" />
        <Popover className="popover" offset={8}>
          <DisplaySettings />
        </Popover>
      </DialogTrigger>
      <IconButton icon={Camera} label="Save picture" onPress={savePicture} />
    </div>
  );
}

interface ColorByProps {
  readonly choices: readonly ColoringChoice[];
  readonly chosen: ColoringChoice;
  readonly setting: "coloring" | "scanColoring";
}

export function ColorBy({ choices, chosen, setting }: ColorByProps): ReactElement {
  return (
    <select
      aria-label="Colour by"
      title="Colour by"
      value={chosen.id}
      onChange={({ target }) => change({ [setting]: target.value as Coloring })}
    >
      {choices.map(({ id, label, missing }) => (
        <option key={id} value={id} disabled={missing !== undefined}>
          {missing ? `${label} (${missing})` : label}
        </option>
      ))}
    </select>
  );
}

export function SideBySide(): ReactElement {
  const { sideBySide } = useViewSettings();
  return (
    <Check
      title="Lay the clouds out in rows. Turn it off to see them where their files put them."
      checked={sideBySide}
      onChange={(checked) => change({ sideBySide: checked })}
    >
      Side by side
    </Check>
  );
}

function DisplaySettings(): ReactElement {
  const { eyeDome, pointScale } = useViewSettings();
  return (
    <Dialog className="display-settings" aria-label="Display settings">
      <label>
        Point size
        <input
          type="range"
          min={-2}
          max={2}
          step={0.1}
          value={Math.log2(pointScale)}
          aria-valuetext={`${Math.round(100 * pointScale)}%`}
          onChange={({ target }) => change({ pointScale: 2 ** target.valueAsNumber })}
        />
      </label>
      <Check checked={eyeDome} onChange={(checked) => change({ eyeDome: checked })}>
        Eye-dome lighting
      </Check>
    </Dialog>
  );
}
