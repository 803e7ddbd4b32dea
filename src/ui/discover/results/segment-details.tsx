import { type ReactElement, useId } from "react";
import { counted } from "../../../core/text.ts";
import { moveSegment, segmentName, shareOf } from "../../../state/discover/corrections.ts";
import type { Discovered } from "../../../state/discover/discoveries.ts";
import { formatNumber, formatPercent } from "../../shared/format.ts";
import { Swatch } from "../../shared/marks.tsx";
import { distinctColor } from "../../shared/palette.ts";

/** A smaller share would show as 0%. */
const LEAST_SHARE = 0.005;
const MOST_LISTED = 3;

interface Props {
  readonly result: Discovered;
  readonly segment: number;
}

/** The largest first. */
function mixtureOf({ result, segment }: Props): { topic: number; share: number }[] {
  return result.classes.names
    .map((_, topic) => ({ topic, share: shareOf(result, segment, topic) }))
    .filter(({ share }) => share >= LEAST_SHARE)
    .sort((a, b) => b.share - a.share);
}

export function MixtureStrip(props: Props): ReactElement {
  return (
    <div className="mixture-strip">
      {mixtureOf(props).map(({ topic, share }) => (
        <span key={topic} style={{ flex: share, background: distinctColor(topic) }} />
      ))}
    </div>
  );
}

export function SegmentDetails({ result, segment }: Omit<Props, "segment"> & { segment: number | null }): ReactElement {
  const id = useId();
  if (segment === null) {
    return (
      <div className="sheet-side muted">
        <p>Click an object to see its mixture of topics.</p>
        <p>Drag it to another class, or press Shift with ← or →.</p>
        <p>Click a name to change it.</p>
      </div>
    );
  }
  const { points, size, scan } = result.segments[segment];
  const { names } = result.classes;
  const place = result.segmented || result.inputs.length === 1 ? "" : result.inputs[scan].name;
  const title = `${segmentName(result, segment)} ${place}`;
  return (
    <section className="sheet-side" aria-label="Object">
      <header>
        <h3 className="clipped" title={title}>
          {segmentName(result, segment)} <span className="muted">{place}</span>
        </h3>
        <p className="muted clipped">
          {counted(points, "point")}, size {formatNumber(size, 2)}
        </p>
      </header>
      <div className="inline-field">
        <label htmlFor={id}>Class</label>
        <select
          id={id}
          value={result.topicOfSegment[segment]}
          onChange={({ target }) => moveSegment(segment, Number(target.value))}
        >
          {[...names.entries()].map(([topic, name]) => (
            <option key={topic} value={topic}>
              {name}
            </option>
          ))}
        </select>
      </div>
      <MixtureStrip result={result} segment={segment} />
      <ul className="mixture" aria-label="Topic mixture">
        {mixtureOf({ result, segment })
          .slice(0, MOST_LISTED)
          .map(({ topic, share }) => (
            <li key={topic}>
              <Swatch color={distinctColor(topic)} />
              <span className="clipped">{names[topic]}</span>
              {formatPercent(share)}
            </li>
          ))}
      </ul>
    </section>
  );
}
