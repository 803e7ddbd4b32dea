import type { ReactElement, ReactNode } from "react";
import "./line-plot.css";

export interface PlotLine {
  /** From 0 to 1, rightwards and upwards. One alone is a dot. */
  readonly points: readonly (readonly [x: number, y: number])[];
  readonly color?: string;
  /** In CSS pixels. */
  readonly width?: number;
  readonly opacity?: number;
}

interface Props {
  readonly caption: ReactNode;
  /** For those who cannot see it. */
  readonly label: string;
  /** Later ones lie over earlier ones. */
  readonly lines: readonly PlotLine[];
  readonly across: { readonly title: string; readonly low: string; readonly high: string };
  readonly upward: { readonly low: string; readonly high: string };
}

export function LinePlot({ caption, label, lines, across, upward }: Props): ReactElement {
  return (
    <figure className="line-plot">
      <figcaption className="muted">{caption}</figcaption>
      <p className="levels muted">
        <span>{upward.high}</span>
        <span>{upward.low}</span>
      </p>
      <svg role="img" aria-label={label} viewBox="0 0 1 1" preserveAspectRatio="none">
        {Array.from(lines.entries(), ([index, { points, color, width, opacity }]) => (
          <polyline
            key={index}
            points={[...points.slice(0, 1), ...points].map(([x, y]) => `${x},${1 - y}`).join(" ")}
            style={{ color, opacity, strokeWidth: width }}
          />
        ))}
      </svg>
      <p className="steps-axis muted">
        <span>{across.low}</span>
        <span>{across.title}</span>
        <span>{across.high}</span>
      </p>
    </figure>
  );
}
