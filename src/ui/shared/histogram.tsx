import type { ComponentProps, ReactElement, ReactNode } from "react";
import { type Bar, Bars } from "./bars.tsx";

interface Props {
  readonly caption: ReactNode;
  /** For those who cannot see it. */
  readonly label: string;
  readonly bins: readonly (Omit<Bar, "height"> & { readonly count: number })[];
  readonly logarithmic?: boolean;
  readonly slider: ComponentProps<"input">;
  /** Says what the slider does. */
  readonly note: string;
  /** The value at the right end. The left one is zero. */
  readonly top: string;
}

/** Counts of what the 3D view shows, over a slider that acts on both. */
export function Histogram({ caption, label, bins, logarithmic, slider, note, top }: Props): ReactElement {
  const sizes = bins.map(({ count }) => (logarithmic ? Math.log1p(count) : count));
  const tallest = Math.max(...sizes) || 1;
  return (
    <figure className="histogram">
      <figcaption className="clipped" title={logarithmic ? "Counts are on a logarithmic scale" : undefined}>
        {caption}
      </figcaption>
      <Bars label={label} bars={bins.map((bin, index) => ({ ...bin, height: sizes[index] / tallest }))} />
      <input type="range" {...slider} />
      <p className="axis muted">
        <span>0</span>
        <span>{note}</span>
        <span>{top}</span>
      </p>
    </figure>
  );
}
