import type { ReactElement } from "react";
import { Swatch } from "./marks.tsx";
import "./confusion-matrix.css";

export interface MatrixCell {
  readonly count: number;
  readonly isMatch: boolean;
  /** Says what pressing it does. */
  readonly title: string;
  readonly isPressed?: boolean;
  readonly onPress?: () => void;
}

interface Props {
  readonly label: string;
  readonly columns: readonly { readonly name: string; readonly color?: string }[];
  /** A row a known label. */
  readonly rows: readonly { readonly name: string; readonly cells: readonly MatrixCell[] }[];
}

export function ConfusionMatrix({ label, columns, rows }: Props): ReactElement {
  return (
    <div className="confusion">
      <table aria-label={label}>
        <thead>
          <tr>
            <th scope="col">Label</th>
            {Array.from(columns.entries(), ([column, { name, color }]) => (
              <th key={column} scope="col" title={name}>
                <span className="class-name">
                  {color && <Swatch color={color} />}
                  <span className="clipped">{name}</span>
                </span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, cells }) => (
            <tr key={name}>
              <th scope="row" className="clipped" title={name}>
                {name}
              </th>
              {Array.from(cells.entries(), ([column, { count, isMatch, title, isPressed, onPress }]) => (
                <td key={column} className={count === 0 ? "muted" : isMatch ? "match" : "miss"}>
                  {count === 0 ? (
                    "·"
                  ) : (
                    <button type="button" title={title} aria-pressed={isPressed} onClick={onPress}>
                      {count}
                    </button>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
