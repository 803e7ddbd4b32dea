import { type DragEvent, type KeyboardEvent, type ReactElement, useEffect, useId, useRef, useState } from "react";
import { moveSegment, segmentName, shareOf } from "../../../state/discover/corrections.ts";
import type { Discovered } from "../../../state/discover/discoveries.ts";
import { selectSegment } from "../../../state/discover/display.ts";
import type { UpDirection } from "../../../viewer/up-direction.ts";
import { formatPercent } from "../../shared/format.ts";
import { ClassHeading } from "./class-heading.tsx";
import { MixtureStrip } from "./segment-details.tsx";
import { Thumbnail } from "./thumbnail.tsx";
import { useSize } from "./use-size.ts";

const DRAG_TYPE = "application/x-pointsight-segment";
/** In CSS pixels. Tiles stretch to fill a row of two or more, and have a strip under the picture. */
const TILE = { least: 40, usual: 52, most: 68 };
const STRIP = 4;

interface Props {
  readonly result: Discovered;
  readonly topic: number;
  readonly segments: readonly number[];
  readonly selected: number | null;
  readonly up: UpDirection;
  /** Moves a segment by so many classes to the right. */
  readonly onShift: (segment: number, step: number) => void;
}

/** Only the rows in sight exist, so thousands of segments cost no more than a dozen. */
export function ClassColumn({ result, topic, segments, selected, up, onShift }: Props): ReactElement {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(list);
  const [top, setTop] = useState(0);
  const [isTarget, setIsTarget] = useState(false);
  const perRow = Math.max(2, Math.floor(width / TILE.usual));
  const tile = Math.min(TILE.most, Math.max(TILE.least, Math.floor(width / perRow)));
  const rowHeight = tile + STRIP;
  const place = selected === null ? -1 : segments.indexOf(selected);
  const topOf = (index: number): number => Math.floor(index / perRow) * rowHeight;
  const [first, end] = [Math.floor(top / rowHeight) * perRow, Math.ceil((top + height) / rowHeight) * perRow];
  const shown = [...segments.entries()].filter(([index]) => (index >= first && index < end) || index === place);
  const name = result.classes.names[topic];

  // biome-ignore lint/correctness/useExhaustiveDependencies: the selected tile moves with these
  useEffect(() => {
    list.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [place, perRow]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -perRow, ArrowDown: perRow, Home: -Infinity, End: Infinity };
    const step = steps[event.key as keyof typeof steps];
    if (step === undefined || segments.length === 0) return;
    event.preventDefault();
    const isSideways = event.key === "ArrowLeft" || event.key === "ArrowRight";
    if (event.shiftKey && isSideways && place >= 0) onShift(segments[place], step);
    else if (place < 0 && event.key !== "End") selectSegment(segments[0]);
    else selectSegment(segments[Math.max(0, Math.min(segments.length - 1, place + step))]);
  };
  const onDragOver = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes(DRAG_TYPE)) return;
    event.preventDefault();
    setIsTarget(true);
  };
  const onDrop = (event: DragEvent): void => {
    const segment = Number.parseInt(event.dataTransfer.getData(DRAG_TYPE), 10);
    setIsTarget(false);
    if (!(segment in result.segments)) return;
    event.preventDefault();
    moveSegment(segment, topic);
    selectSegment(segment);
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the list inside takes the same move by keyboard
    <div
      className="class-card"
      data-target={isTarget || undefined}
      onDragOver={onDragOver}
      onDragLeave={() => setIsTarget(false)}
      onDrop={onDrop}
    >
      <ClassHeading topic={topic} name={name} count={segments.length} />
      <div
        ref={list}
        className="tiles"
        role="listbox"
        tabIndex={0}
        aria-label={name}
        aria-activedescendant={place < 0 ? undefined : `${id}-${selected}`}
        onKeyDown={onKeyDown}
        onScroll={({ currentTarget }) => setTop(currentTarget.scrollTop)}
      >
        <div style={{ height: topOf(segments.length - 1) + rowHeight }} />
        {shown.map(([index, segment]) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: its list has the focus and the keys
          <div
            key={segment}
            id={`${id}-${segment}`}
            role="option"
            aria-selected={index === place}
            aria-posinset={index + 1}
            aria-setsize={segments.length}
            aria-label={segmentName(result, segment)}
            title={`${segmentName(result, segment)}: ${formatPercent(shareOf(result, segment, topic))} ${name}`}
            style={{ left: (index % perRow) * tile, top: topOf(index), width: tile, height: rowHeight }}
            draggable
            onDragStart={({ dataTransfer }) => dataTransfer.setData(DRAG_TYPE, String(segment))}
            onClick={() => selectSegment(index === place ? null : segment)}
          >
            <Thumbnail result={result} segment={segment} side={tile - 4} up={up} />
            <MixtureStrip result={result} segment={segment} />
          </div>
        ))}
      </div>
    </div>
  );
}
