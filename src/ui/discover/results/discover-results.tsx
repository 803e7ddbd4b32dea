import { type ReactElement, useMemo } from "react";
import { counted } from "../../../core/text.ts";
import { useActivity } from "../../../state/activity.ts";
import { countMoved } from "../../../state/discover/corrections.ts";
import type { Discovered } from "../../../state/discover/discoveries.ts";
import { type Sheet, useDisplay } from "../../../state/discover/display.ts";
import { findLabellings } from "../../../state/discover/labels.ts";
import { useWorkspace } from "../../../state/workspace.ts";
import { formatDuration } from "../../shared/format.ts";
import { ResultsHeader } from "../../shared/results-header.tsx";
import { Segments } from "../../shared/segments.tsx";
import { useResult } from "../use-scans.ts";
import { Clustering } from "./clustering.tsx";
import { Gallery } from "./gallery.tsx";
import { LabelMatrix } from "./label-matrix.tsx";
import { SamplerTrace } from "./sampler-trace.tsx";
import { SpinImages } from "./spin-images.tsx";
import "./gallery.css";
import "./plots.css";

export function DiscoverResults(): ReactElement {
  const result = useResult();
  const busy = useActivity(({ activity }) => activity !== null);
  const sampling = useDisplay(({ live }) => live?.sampling);
  if (result) return <Sheets result={result} />;
  if (sampling) {
    return (
      <>
        <ResultsHeader>Sampling</ResultsHeader>
        <SamplerTrace sampling={sampling} isRunning />
      </>
    );
  }
  return (
    <p className="results-empty muted">
      {busy ? "Waiting for the result…" : "No classes yet. Press Discover: it needs no labels."}
    </p>
  );
}

function Sheets({ result }: { readonly result: Discovered }): ReactElement {
  const { segments, segmented, inputs, topics, lda, hierarchical } = result;
  const clouds = useWorkspace((workspace) => workspace.clouds);
  const wanted = useDisplay((display) => display.sheet);
  const running = useDisplay(({ live }) => live?.sampling);
  const labellings = useMemo(
    () => findLabellings({ segmented, inputs, segments }, clouds),
    [segmented, inputs, segments, clouds],
  );
  const sampling = running ?? lda.sampling;
  const sheets: Record<Sheet, [title: string, body: ReactElement | null | false]> = {
    objects: ["Objects", <Gallery key="objects" result={result} />],
    images: ["Spin images", <SpinImages key="images" result={result} />],
    sampler: ["Sampler", sampling && <SamplerTrace sampling={sampling} isRunning={running !== undefined} />],
    clustering: ["Clustering", hierarchical && <Clustering result={result} hierarchical={hierarchical} />],
    labels: ["Labels", labellings.length > 0 && <LabelMatrix result={result} labellings={labellings} />],
  };
  const offered = Object.entries(sheets).filter(([, [, body]]) => body);
  const titles = Object.fromEntries(offered.map(([name, [title]]) => [name, title])) as Record<Sheet, string>;
  const sheet = wanted in titles ? wanted : "objects";
  const moved = countMoved(result);
  return (
    <>
      <ResultsHeader
        tools={
          <Segments
            label="Results"
            titles={titles}
            chosen={sheet}
            onChoose={(to) => useDisplay.setState({ sheet: to })}
          />
        }
      >
        {counted(segments.length, "object")} in {counted(topics, "class", "classes")}{" "}
        <span className="muted">{moved > 0 ? `${moved} moved by you` : formatDuration(result.ms)}</span>
      </ResultsHeader>
      {sheets[sheet][1]}
    </>
  );
}
