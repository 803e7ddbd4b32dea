import { type ReactElement, useId } from "react";
import { setOption, useOptions } from "../../../state/options.ts";

const RANGES = [
  { title: "As in training" },
  { title: "Within 20%", minScale: 0.8, maxScale: 1.2 },
  { title: "Within 50%", minScale: 0.5, maxScale: 1.5 },
  { title: "Half to double", minScale: 0.5, maxScale: 2 },
];

/** The usual ranges of scale. Any other can be typed among the search options. */
export function SizeRange({ isOffered }: { readonly isOffered: boolean }): ReactElement {
  const id = useId();
  const { minScale, maxScale } = useOptions(({ detect }) => detect) ?? {};
  const chosen = isOffered
    ? RANGES.findIndex((range) => range.minScale === minScale && range.maxScale === maxScale)
    : 0;
  const choose = (index: number): void => {
    for (const key of ["minScale", "maxScale"] as const) setOption("detect", key, RANGES[index][key]);
  };
  return (
    <div className="option">
      <label htmlFor={id}>Object sizes</label>
      <select
        id={id}
        aria-describedby={`${id}-help`}
        disabled={!isOffered}
        value={chosen}
        onChange={({ target }) => choose(Number(target.value))}
      >
        {RANGES.map(({ title }, index) => (
          <option key={title} value={index}>
            {title}
          </option>
        ))}
        {chosen < 0 && <option value={chosen}>As typed below</option>}
      </select>
      <p id={`${id}-help`}>
        {isOffered
          ? "Also find objects that are smaller or larger than the examples. A wider range takes longer"
          : "To find objects of other sizes than the examples, train with PRISM as the method"}
      </p>
    </div>
  );
}
