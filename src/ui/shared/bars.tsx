import type { ReactElement } from "react";

export interface Bar {
  /** From 0 to 1. */
  readonly height: number;
  readonly color: string;
  readonly faded?: boolean;
}

/** A bar chart that stretches to the size that its style gives it. */
export function Bars({ label, bars }: { readonly label: string; readonly bars: readonly Bar[] }): ReactElement {
  return (
    <svg className="bars" role="img" aria-label={label} viewBox={`0 0 ${bars.length} 1`} preserveAspectRatio="none">
      {Array.from(bars.entries(), ([x, { height, color, faded }]) => (
        <rect key={x} x={x + 0.08} y={1 - height} width={0.84} height={height} fill={color} opacity={faded ? 0.2 : 1} />
      ))}
    </svg>
  );
}
