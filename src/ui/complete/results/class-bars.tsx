import type { ReactElement } from "react";
import { type ClassProbability, NONE_OF_THESE } from "../../../core/completion/types.ts";
import { formatPercent } from "../../shared/format.ts";

const MOST_CLASSES = 6;

/** The likeliest classes, and "none of these" wherever it ranks. */
export function ClassBars({ classes }: { readonly classes: readonly ClassProbability[] }): ReactElement {
  const named = classes.filter(({ name }) => name !== NONE_OF_THESE).slice(0, MOST_CLASSES);
  const shown = classes.filter((entry) => entry.name === NONE_OF_THESE || named.includes(entry));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else to take the focus
    <ol className="class-bars" aria-label="Class probabilities" tabIndex={0}>
      {shown.map(({ name, probability }) => (
        <li key={name} className={name === NONE_OF_THESE ? "none" : undefined}>
          <span className="clipped" title={name}>
            {name}
          </span>
          <span className="track">
            <span style={{ width: `${100 * probability}%` }} />
          </span>
          <span>{formatPercent(probability)}</span>
        </li>
      ))}
    </ol>
  );
}
