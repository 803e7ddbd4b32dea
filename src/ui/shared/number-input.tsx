import type { ReactElement } from "react";

export interface NumberProps {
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
