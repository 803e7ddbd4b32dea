import type { ReactElement } from "react";
import { AXES } from "../../../core/cloud/cloud.ts";
import { setOption, useOptions } from "../../../state/options.ts";
import { useViewSettings } from "../../../state/view.ts";
import { activeScene, useWorkspace } from "../../../state/workspace.ts";
import { guessUpDirection } from "../../../viewer/up-direction.ts";
import { Check } from "../../shared/check.tsx";

/** The axis is at first the one that points up in the view. */
export function setUpright(isUpright: boolean): void {
  const workspace = useWorkspace.getState();
  const shown = workspace.clouds.find(({ visible }) => visible) ?? activeScene(workspace);
  const up = useViewSettings.getState().up ?? (shown ? guessUpDirection(shown.cloud) : "+Z");
  setOption("train", "up", isUpright ? up[1].toLowerCase() : undefined);
}

export function Upright(): ReactElement {
  const up = useOptions(({ train }) => train?.up);
  return (
    <div className="upright">
      <Check
        title="They turn only about the up axis, as cars and chairs do. It must be the same in examples and scenes."
        checked={up !== undefined}
        onChange={setUpright}
      >
        Objects stand upright
      </Check>
      {up !== undefined && (
        <select
          aria-label="Axis that objects stand along"
          value={String(up)}
          onChange={({ target }) => setOption("train", "up", target.value)}
        >
          {AXES.map((axis) => (
            <option key={axis} value={axis}>
              {axis.toUpperCase()} up
            </option>
          ))}
        </select>
      )}
    </div>
  );
}
