import { Check, Copy, Eraser, Undo2 } from "lucide-react";
import { Fragment, type ReactElement, useState } from "react";
import { AXES } from "../../../core/cloud/cloud.ts";
import { showFailure } from "../../../state/messages.ts";
import { clearDrafts, useDrafts } from "../../../state/prepare/drafts.ts";
import { useWorkspace } from "../../../state/workspace.ts";
import { Button, IconButton } from "../../shared/buttons.tsx";
import { legsAsText, legsBetween, measuredPoints, totalLength } from "../measurement.ts";

const HINTS = ["Click a point, then another.", "Click a second point."];

export function MeasureTool(): ReactElement {
  const measured = useDrafts((drafts) => drafts.measured);
  const points = measuredPoints(useWorkspace(), measured);
  const legs = legsBetween(points);
  const text = legsAsText(legs);
  const [copied, setCopied] = useState<string>();
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(text);
    setCopied(text);
  };
  return (
    <>
      <p className="muted">{HINTS[points.length] ?? "Click more points to go on."} Lengths are in the file's unit.</p>
      {legs.length > 0 && (
        <div className="button-row">
          <Button
            primary
            icon={copied === text ? Check : Copy}
            onPress={() => copy().catch((error) => showFailure("Copying", error))}
          >
            {copied === text ? "Copied" : "Copy"}
          </Button>
          <Button icon={Eraser} onPress={clearDrafts}>
            Clear
          </Button>
          <IconButton
            icon={Undo2}
            label="Take back the last point"
            onPress={() => useDrafts.setState({ measured: measured.slice(0, -1) })}
          />
        </div>
      )}
      <ol className="legs" aria-label="Distances" aria-live="polite">
        {legs.length > 1 && (
          <li>
            <dl>
              <dt>Total</dt>
              <dd>{totalLength(legs)}</dd>
            </dl>
          </li>
        )}
        {Array.from(legs.entries(), ([index, { distance, offset }]) => (
          <li key={index}>
            <dl>
              <dt>
                {index + 1} to {index + 2}
              </dt>
              <dd>{distance}</dd>
              {AXES.map((name, axis) => (
                <Fragment key={name}>
                  <dt>d{name}</dt>
                  <dd>{offset[axis]}</dd>
                </Fragment>
              ))}
            </dl>
          </li>
        ))}
      </ol>
    </>
  );
}
