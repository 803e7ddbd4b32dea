import type { ReactElement } from "react";
import "./figures.css";

/** `meaning` is its tooltip. */
export type Figure = readonly [name: string, value: string, meaning: string];

export function FigureList({ figures }: { readonly figures: readonly Figure[] }): ReactElement {
  return (
    <dl className="figures">
      {figures.map(([name, value, meaning]) => (
        <div key={name} title={meaning}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
