import { Eye } from "lucide-react";
import { type ReactElement, useEffect, useId } from "react";
import type { Radii } from "../../../core/features/point-features.ts";
import { counted } from "../../../core/text.ts";
import { requestRadii, useRadii } from "../../../state/prepare/inspect.ts";
import { countPoints } from "../../../state/prepare/replace.ts";
import type { CloudEntry } from "../../../state/workspace.ts";
import { NumberInput, type NumberProps } from "../../shared/number-input.tsx";
import { RunButton } from "../../shared/step.tsx";

export interface ToolProps {
  readonly chosen: readonly CloudEntry[];
  /** Why there is nothing to work on. */
  readonly missing?: string;
}

export const ORIENT_TITLES = {
  auto: "Outwards",
  viewpoint: "To the sensor",
  up: "Up (+Z)",
  nearby: "Outwards, nearby",
  "Not set": "Auto",
};

interface PreviewProps extends Pick<ToolProps, "missing"> {
  readonly onPreview: () => void;
  readonly onRun: () => void;
  /** Names the edit. */
  readonly children: string;
}

export function PreviewAndRun({ missing, onPreview, onRun, children }: PreviewProps): ReactElement {
  return (
    <div className="button-row">
      {!missing && (
        <RunButton icon={Eye} onPress={onPreview}>
          Preview
        </RunButton>
      )}
      <RunButton primary missing={missing} onPress={onRun}>
        {children}
      </RunButton>
    </div>
  );
}

export function wouldGo(count: number, chosen: readonly CloudEntry[]): string {
  return `${counted(count, "point")} would go, and ${(countPoints(chosen) - count).toLocaleString("en")} stay.`;
}

export function NumberField(props: NumberProps): ReactElement {
  const id = useId();
  return (
    <div className="option">
      <label htmlFor={id}>{props.label}</label>
      <NumberInput {...props} id={id} />
    </div>
  );
}

/** A cloud's default radii, once they have been worked out. */
export function useAutomaticRadii(id: string | undefined): Radii | undefined {
  useEffect(() => {
    if (id !== undefined) requestRadii(id);
  }, [id]);
  return useRadii((radii) => (id === undefined ? undefined : radii[id]));
}
