import { Pencil, X } from "lucide-react";
import { type ReactElement, useState } from "react";
import { Dialog, DialogTrigger, Popover } from "react-aria-components";
import { AXES, type Vec3 } from "../../../core/cloud/cloud.ts";
import type { UsedViewpoint } from "../../../core/completion/types.ts";
import type { Scanned } from "../../../state/complete/chosen.ts";
import { changeViews, setViewpoint } from "../../../state/complete/complete.ts";
import type { CloudEntry } from "../../../state/workspace.ts";
import { Button, IconButton } from "../../shared/buttons.tsx";
import { formatCoordinate } from "../../shared/format.ts";
import { NumberInput } from "../../shared/number-input.tsx";
import { radiusOf } from "../../viewport/look.ts";
import { cameraPosition } from "../../viewport/viewers.ts";

const SOURCES = { given: "yours", file: "from the file", estimated: "estimated" };

/** Each scan of the object, with where it was seen from. */
export function ViewList({ scanned }: { readonly scanned: Scanned }): ReactElement {
  const { scanId, views, viewpoints, result } = scanned;
  // A result lists its viewpoints by place, which tells nothing once the views are others.
  const used = result?.completion.viewpoints.length === views.length ? result.completion.viewpoints : [];
  return (
    <ul className="view-list" aria-label="Views">
      {views.map((entry, index) => {
        const given = viewpoints[entry.id];
        const known: UsedViewpoint | undefined = used[index];
        const source = given ? "given" : known?.source;
        return (
          <li key={entry.id}>
            <span className="clipped" title={entry.cloud.name}>
              Viewpoint{views.length > 1 && ` ${index + 1}`}{" "}
              <span className="muted">{source && (given || source !== "given") ? SOURCES[source] : "automatic"}</span>
            </span>
            <DialogTrigger>
              <IconButton icon={Pencil} label={`Change the viewpoint of ${entry.cloud.name}`} />
              <Popover className="popover" placement="bottom end" offset={4}>
                <Dialog aria-label="Viewpoint">
                  {({ close }) => (
                    <ViewpointForm
                      entry={entry}
                      start={given ?? known?.position ?? entry.cloud.viewpoint.position}
                      onSet={(position) => {
                        close();
                        setViewpoint(scanId, entry.id, position);
                      }}
                    />
                  )}
                </Dialog>
              </Popover>
            </DialogTrigger>
            {index > 0 && (
              <IconButton
                icon={X}
                label={`Leave out ${entry.cloud.name}`}
                onPress={() => changeViews(scanId, (otherIds) => otherIds.filter((id) => id !== entry.id))}
              />
            )}
          </li>
        );
      })}
    </ul>
  );
}

interface FormProps {
  readonly entry: CloudEntry;
  readonly start: Vec3;
  readonly onSet: (position: Vec3 | undefined) => void;
}

function ViewpointForm({ entry, start, onSet }: FormProps): ReactElement {
  const [typed, setTyped] = useState(start.map((value) => Number(formatCoordinate(value, radiusOf(entry)))));
  return (
    <form
      className="viewpoint-form"
      onSubmit={(event) => {
        event.preventDefault();
        onSet([typed[0], typed[1], typed[2]]);
      }}
    >
      <p>
        <strong>Where the sensor stood</strong> <span className="muted">in the file's x, y, z</span>
      </p>
      <div className="coordinates">
        {AXES.map((name, axis) => (
          <NumberInput
            key={name}
            label={name.toUpperCase()}
            value={typed[axis]}
            onChange={(value) => setTyped(typed.with(axis, value))}
          />
        ))}
      </div>
      <div className="button-row">
        <Button onPress={() => onSet(undefined)}>Automatic</Button>
        <Button onPress={() => onSet(cameraPosition())}>Use the camera's</Button>
        <Button primary type="submit">
          Use these
        </Button>
      </div>
    </form>
  );
}
