import type { ReactElement, ReactNode } from "react";

interface Props {
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
  /** Its tooltip. */
  readonly title?: string;
  readonly disabled?: boolean;
  readonly children: ReactNode;
}

export function Check({ title, onChange, children, ...state }: Props): ReactElement {
  return (
    <label className="check" title={title}>
      <input type="checkbox" {...state} onChange={({ target }) => onChange(target.checked)} />
      {children}
    </label>
  );
}
