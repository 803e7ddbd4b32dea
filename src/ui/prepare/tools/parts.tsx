import { type ReactElement, useEffect, useId } from "react";
import type { Radii } from "../../../core/features/point-features.ts";
import { requestRadii, useRadii } from "../../../state/prepare/inspect.ts";
import type { CloudEntry } from "../../../state/workspace.ts";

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

interface NumberProps {
  readonly label: string;
  /** NaN while the field holds no number. */
  readonly value: number;
  readonly onChange: (value: number) => void;
}

export function NumberInput({ label, value, onChange, id }: NumberProps & { readonly id?: string }): ReactElement {
  return (
    <input
      id={id}
      type="number"
      step="any"
      required
      aria-label={id ? undefined : label}
      value={Number.isNaN(value) ? "" : value}
      onChange={({ target }) => onChange(target.valueAsNumber)}
    />
  );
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
