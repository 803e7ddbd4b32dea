import { Camera, Focus, SlidersHorizontal } from "lucide-react";
import type { ReactElement } from "react";
import { Dialog, DialogTrigger, Popover } from "react-aria-components";
import { UP_DIRECTIONS, type UpDirection } from "../../viewer/up-direction.ts";
import { IconButton } from "../shared/buttons.tsx";
import type { Coloring } from "./coloring.ts";
import { savePicture } from "./save-picture.ts";
import type { View } from "./use-view.ts";
import { useViewSettings, viewerRef } from "./view-settings.ts";

const change = useViewSettings.setState;

export function ViewToolbar({ view }: { readonly view: View }): ReactElement {
  const { up, sideBySide } = useViewSettings();
  return (
    <div className="view-toolbar floating">
      <select
        aria-label="Colour by"
        title="Colour by"
        value={view.coloring.id}
        onChange={({ target }) => change({ coloring: target.value as Coloring })}
      >
        {view.colorings.map(({ id, label, missing }) => (
          <option key={id} value={id} disabled={missing !== undefined}>
            {missing ? `${label} (${missing})` : label}
          </option>
        ))}
      </select>
      <select
        aria-label="Up axis"
        title="Up axis"
        value={up ?? ""}
        onChange={({ target }) => change({ up: (target.value as UpDirection | "") || null })}
      >
        <option value="">{view.guessedUp} up (auto)</option>
        {Object.keys(UP_DIRECTIONS).map((direction) => (
          <option key={direction} value={direction}>
            {direction} up
          </option>
        ))}
      </select>
      {view.content.clouds.length > 1 && (
        <label
          className="check"
          title="Lay the clouds out in rows. Turn it off to see them where their files put them."
        >
          <input
            type="checkbox"
            checked={sideBySide}
            onChange={({ target }) => change({ sideBySide: target.checked })}
          />
          Side by side
        </label>
      )}
      <span className="divider" />
      <IconButton icon={Focus} label="Frame everything (F)" onPress={() => viewerRef.current?.frame()} />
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
      <label className="check">
        <input type="checkbox" checked={eyeDome} onChange={({ target }) => change({ eyeDome: target.checked })} />
        Eye-dome lighting
      </label>
    </Dialog>
  );
}
