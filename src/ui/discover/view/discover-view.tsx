import { type ReactElement, useMemo } from "react";
import { segmentName } from "../../../state/discover/corrections.ts";
import { selectSegment, showAlone, useDisplay } from "../../../state/discover/display.ts";
import { optionsFor } from "../../../state/discover/scans.ts";
import { useOptions } from "../../../state/options.ts";
import type { PointId } from "../../../state/selection.ts";
import { type CloudEntry, useWorkspace } from "../../../state/workspace.ts";
import type { Content, Label } from "../../../viewer/content.ts";
import { Check } from "../../shared/check.tsx";
import { distinctColor } from "../../shared/palette.ts";
import { Viewport } from "../../viewport/viewport.tsx";
import { useResult, useScanLook, useTicked } from "../use-scans.ts";
import { useSorting } from "./painters.ts";
import { useObjectLayer } from "./use-object-layer.ts";
import { useScanLayers } from "./use-scan-layers.ts";

const NO_ENTRIES: readonly CloudEntry[] = [];

/** The ticked scans or one cloud alone, with each object in its class's colour. */
export function DiscoverView(): ReactElement {
  const clouds = useWorkspace((workspace) => workspace.clouds);
  const ticked = useTicked();
  const result = useResult();
  const sorting = useSorting();
  const { aloneId, segment, live, showsBackground, showsPointTopics } = useDisplay();
  const { blank, guessedUp } = useScanLook();
  const { segmented } = optionsFor(ticked, useOptions());
  const alone = clouds.find(({ id }) => id === aloneId);
  const shown = useMemo(() => (alone ? [alone] : ticked), [alone, ticked]);
  const isSorted = useMemo(() => {
    const sortedIds = new Set(sorting?.inputs.map(({ id }) => id));
    return shown.some(({ id }) => sortedIds.has(id));
  }, [shown, sorting?.inputs]);
  const areObjects = isSorted && sorting ? sorting.segmented : segmented;
  const isArranged = areObjects && shown.length > 1;
  const objects = useObjectLayer(isArranged ? shown : NO_ENTRIES, isSorted ? sorting : null, blank.up);
  const scans = useScanLayers(isArranged ? NO_ENTRIES : shown, sorting, blank.up);
  const drawing = isArranged ? objects : scans;

  const markers: Label[] = [];
  const position = segment === null || live ? undefined : drawing.centerOf(segment);
  if (result && segment !== null && position) {
    const topic = result.topicOfSegment[segment];
    const text = `${segmentName(result, segment)}: ${result.classes.names[topic]}`;
    markers.push({ id: "segment", text, position, marker: { color: distinctColor(topic) } });
  }
  const content: Content = {
    ...blank,
    clouds: drawing.clouds,
    framed: drawing.framed,
    // A camera that the user has moved stays through new results and corrections.
    subject: `${shown.length} ${areObjects ? "objects" : "scans"} from ${shown.at(0)?.id}`,
    fromAbove: !areObjects,
    labels: [...markers, ...drawing.labels],
    // Blocks have captions, which a legend would only repeat.
    legends: isSorted && sorting?.legend && (!isArranged || showsPointTopics) ? [sorting.legend] : [],
  };
  const onPick = (point: PointId | null): void => {
    if (!live) selectSegment((point && drawing.segmentAt({ layerId: point.cloudId, index: point.index })) ?? null);
  };
  return (
    <Viewport
      panes={[{ id: "discover", content, onPick }]}
      guessedUp={guessedUp}
      hint={clouds.length > 0 ? "Tick a scan in the list." : "Drop scans here to discover their classes."}
    >
      {(alone || (ticked.length > 1 && !areObjects)) && (
        <ScanSelect all={areObjects ? "All objects" : "All scans"} offered={areObjects ? [] : ticked} alone={alone} />
      )}
      {isSorted && (
        <Check
          title="Colour each point by the topic that its own surroundings suggest."
          checked={showsPointTopics}
          onChange={(checked) => useDisplay.setState({ showsPointTopics: checked })}
        >
          Per-point topics
        </Check>
      )}
      {isSorted && !areObjects && (
        <Check checked={showsBackground} onChange={(checked) => useDisplay.setState({ showsBackground: checked })}>
          Background
        </Check>
      )}
    </Viewport>
  );
}

interface SelectProps {
  readonly all: string;
  readonly offered: readonly CloudEntry[];
  readonly alone?: CloudEntry;
}

function ScanSelect({ all, offered, alone }: SelectProps): ReactElement {
  return (
    <select
      aria-label="Show"
      title="Show"
      value={alone?.id ?? ""}
      onChange={({ target }) => showAlone(target.value || null)}
    >
      <option value="">{all}</option>
      {[...new Set([...offered, ...(alone ? [alone] : [])])].map(({ id, cloud }) => (
        <option key={id} value={id}>
          {cloud.name}
        </option>
      ))}
    </select>
  );
}
