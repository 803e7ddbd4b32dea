import { type KeyboardEvent, type MouseEvent, type ReactElement, useMemo, useRef } from "react";
import type { Discovery } from "../../../core/discovery/types.ts";
import { countMoved, METHOD_TITLES, methodOf, segmentName, takeGrouping } from "../../../state/discover/corrections.ts";
import type { Discovered } from "../../../state/discover/discoveries.ts";
import { selectSegment, useDisplay } from "../../../state/discover/display.ts";
import { distinctColor } from "../../shared/palette.ts";
import { Segments } from "../../shared/segments.tsx";
import { useScanLook } from "../use-scans.ts";
import { drawDendrogram, runsOf } from "./dendrogram.ts";
import { Thumbnail } from "./thumbnail.tsx";
import { useSize } from "./use-size.ts";

/** In CSS pixels. */
const WEDGE_WIDTH = 14;
const THUMBNAIL = { least: 20, most: 36 };

interface Props {
  readonly result: Discovered;
  readonly hierarchical: NonNullable<Discovery["hierarchical"]>;
}

/** The tree of hierarchical clustering, over a strip for each method that gives the class of every leaf. */
export function Clustering({ result, hierarchical }: Props): ReactElement {
  const { merges, topicOfSegment } = hierarchical;
  const { lda, topics, settings } = result;
  const leaves = topicOfSegment.length;
  const plot = useRef<HTMLDivElement>(null);
  const { width } = useSize(plot);
  const { up } = useScanLook().blank;
  const selected = useDisplay((display) => display.segment);
  const narrowest = Math.floor((WEDGE_WIDTH * leaves) / (width || 1));
  const { order, paths } = useMemo(
    () => drawDendrogram(merges, topicOfSegment, narrowest),
    [merges, topicOfSegment, narrowest],
  );
  const place = selected === null ? -1 : order.indexOf(selected);
  const top = 1.03 * merges[merges.length - 1].distance || 1;
  const cut = topics > 1 && ((merges[leaves - topics - 1]?.distance ?? 0) + merges[leaves - topics].distance) / 2;
  const side = Math.min(THUMBNAIL.most, Math.floor(width / leaves));
  const alike = topicOfSegment.filter((topic, segment) => topic === lda.topicOfSegment[segment]).length;
  const selectAt = (leaf: number): void => selectSegment(order[Math.max(0, Math.min(leaves - 1, leaf))]);
  const onClick = ({ clientX, currentTarget }: MouseEvent): void =>
    selectAt(Math.floor((leaves * (clientX - currentTarget.getBoundingClientRect().left)) / width));
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    if (key === "ArrowLeft" || key === "ArrowRight") selectAt(place + (key === "ArrowLeft" ? -1 : 1));
  };
  return (
    <div className="results-body">
      <div className="tree">
        <p className="strip-names muted">
          <span>Clustering</span>
          <span>LDA</span>
        </p>
        <div
          ref={plot}
          className="tree-plot"
          role="slider"
          tabIndex={0}
          aria-label="Leaf of the dendrogram"
          aria-valuemin={0}
          aria-valuemax={leaves}
          aria-valuenow={place + 1}
          aria-valuetext={selected === null ? "None" : segmentName(result, selected)}
          onClick={onClick}
          onKeyDown={onKeyDown}
        >
          <svg className="branches" aria-hidden viewBox={`0 ${-top} ${leaves} ${top}`} preserveAspectRatio="none">
            <g transform="scale(1 -1)">
              {[...paths].map(([topic, { lines, wedges }]) => (
                <g key={topic} color={topic < 0 ? undefined : distinctColor(topic)}>
                  <path d={lines} />
                  <path className="wedges" d={wedges} />
                </g>
              ))}
              {cut !== false && <path className="cut" d={`M0 ${cut}H${leaves}`} />}
            </g>
          </svg>
          {side >= THUMBNAIL.least && (
            <div className="leaves">
              {order.map((segment) => (
                <Thumbnail key={segment} {...{ result, segment, side, up }} />
              ))}
            </div>
          )}
          <Strip topics={order.map((segment) => topicOfSegment[segment])} />
          <Strip topics={order.map((segment) => lda.topicOfSegment[segment])} />
          {place >= 0 && (
            <span className="leaf-mark" style={{ left: `${(100 * (place + 0.5)) / leaves}%`, width: width / leaves }} />
          )}
        </div>
      </div>
      <div className="sheet-side">
        <h3>
          {alike} of {leaves} sorted alike
        </h3>
        <p className="muted">By LDA, and by clustering with {settings.linkage} linkage, cut at the dashes.</p>
        <p>Take the classes from{countMoved(result) > 0 && ", dropping your moves"}</p>
        <Segments
          label="Take the classes from"
          titles={METHOD_TITLES}
          chosen={methodOf(result)}
          onChoose={takeGrouping}
        />
      </div>
    </div>
  );
}

function Strip({ topics }: { readonly topics: readonly number[] }): ReactElement {
  return (
    <svg className="strip" aria-hidden viewBox={`0 0 ${topics.length} 1`} preserveAspectRatio="none">
      {runsOf(topics).map(({ start, length, value }) => (
        <rect key={start} x={start} width={length} height={1} fill={distinctColor(value)} />
      ))}
    </svg>
  );
}
