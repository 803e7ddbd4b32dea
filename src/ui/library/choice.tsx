import { type ReactElement, useId } from "react";
import "../shared/steps.css";

interface Props<Key extends string> {
  readonly label: string;
  readonly titles: readonly (readonly [key: Key, title: string])[];
  readonly chosen: Key;
  readonly onChoose: (key: Key) => void;
}

/** A labelled list to choose from, laid out like a job's options. */
export function Choice<Key extends string>({ label, titles, chosen, onChoose }: Props<Key>): ReactElement {
  const id = useId();
  return (
    <div className="option">
      <label htmlFor={id}>{label}</label>
      <select id={id} value={chosen} onChange={({ target }) => onChoose(target.value as Key)}>
        {titles.map(([key, title]) => (
          <option key={key} value={key}>
            {title}
          </option>
        ))}
      </select>
    </div>
  );
}
