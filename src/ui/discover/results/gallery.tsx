import { type ReactElement, useMemo, useRef } from "react";
import { moveSegment, segmentsByClass } from "../../../state/discover/corrections.ts";
import type { Discovered } from "../../../state/discover/discoveries.ts";
import { selectSegment, useDisplay } from "../../../state/discover/display.ts";
import { useScanLook } from "../use-scans.ts";
import { ClassColumn } from "./class-column.tsx";
import { SegmentDetails } from "./segment-details.tsx";

/** A column of thumbnails for each class, and what is known of the selected one. */
export function Gallery({ result }: { readonly result: Discovered }): ReactElement {
  const members = useMemo(() => segmentsByClass(result), [result]);
  const selected = useDisplay((display) => display.segment);
  const { up } = useScanLook().blank;
  const columns = useRef<HTMLDivElement>(null);
  const shift = (segment: number, step: number): void => {
    const topic = result.topicOfSegment[segment] + step;
    if (topic < 0 || topic >= result.topics) return;
    moveSegment(segment, topic);
    selectSegment(segment);
    columns.current?.querySelectorAll<HTMLElement>("[role=listbox]")[topic].focus();
  };
  return (
    <div className="results-body">
      <div ref={columns} className="class-columns">
        {[...members.entries()].map(([topic, segments]) => (
          <ClassColumn key={topic} {...{ result, topic, segments, selected, up }} onShift={shift} />
        ))}
      </div>
      <SegmentDetails result={result} segment={selected} />
    </div>
  );
}
