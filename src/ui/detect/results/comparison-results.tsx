import type { ReactElement } from "react";
import type { Peak } from "../../../core/detection/types.ts";
import { adoptCompared, matchObjects } from "../../../state/detect/compare.ts";
import { changeSinceTraining, coversOptions, lowestThreshold } from "../../../state/detect/staleness.ts";
import { useComparedSearches } from "../../../state/detect/threshold.ts";
import { METHOD_NAMES } from "../../../state/detect/train.ts";
import { useOptions } from "../../../state/options.ts";
import { activeScene, type Search, useWorkspace } from "../../../state/workspace.ts";
import { DataTable, type TableColumn } from "../../shared/data-table.tsx";
import { formatDuration, formatScore } from "../../shared/format.ts";
import { Notice, Swatch } from "../../shared/marks.tsx";
import { classColors } from "../../shared/palette.ts";
import { RunButton } from "../../shared/step.tsx";
import { DetectHeader } from "./detect-header.tsx";

/** Each row takes about a millisecond to draw. */
const MOST_OBJECTS = 12;

type Matched = readonly (Peak | undefined)[];

const nameOf = ({ model }: Search): string => METHOD_NAMES[model.model.settings.method];

const METHOD_COLUMNS: readonly TableColumn<Search>[] = [
  { title: "Method", cell: nameOf },
  { title: "Found", className: "numeric", cell: ({ result }) => result.detections.length },
  { title: "Training", className: "numeric", cell: ({ model }) => model.training && formatDuration(model.training.ms) },
  { title: "Search", className: "numeric", cell: ({ ms }) => formatDuration(ms) },
  {
    title: "Model",
    className: "numeric",
    cell: (search, index) => (
      <RunButton once aria-label={`Use ${nameOf(search)}`} onPress={() => adoptCompared(index)}>
        Use
      </RunButton>
    ),
  },
];

export function ComparisonResults(): ReactElement | null {
  const workspace = useWorkspace();
  const options = useOptions();
  const searches = useComparedSearches();
  const classColor = classColors(workspace);
  if (searches.length === 0) return null;
  const isStale = searches.some((search) => {
    const train = { ...options.train, method: search.model.model.settings.method };
    return !coversOptions(search, options) || changeSinceTraining(workspace, { train }, search.model);
  });
  const objects = matchObjects(searches, MOST_OBJECTS);
  const objectColumns: TableColumn<Matched>[] = [
    {
      title: objects.length < MOST_OBJECTS ? "Object" : `Best ${MOST_OBJECTS} objects`,
      cell: (peaks) => {
        const name = peaks.find((peak) => peak)?.class ?? "";
        return (
          <span className="class-name">
            <Swatch color={classColor(name)} />
            <span className="clipped">{name}</span>
          </span>
        );
      },
    },
    ...searches.map(
      (search, index): TableColumn<Matched> => ({
        title: nameOf(search),
        className: "numeric",
        cell: ({ [index]: peak }) =>
          peak?.status === "found" ? (
            formatScore(peak.score)
          ) : (
            <span className="muted">missed{peak && `, ${formatScore(peak.score)}`}</span>
          ),
      }),
    ),
  ];
  const least = Math.max(...searches.map(({ result }) => lowestThreshold(result)));
  return (
    <>
      <DetectHeader exports={[]} threshold={{ value: searches[0].result.threshold, least }}>
        Two methods <span className="muted">on {activeScene(workspace)?.cloud.name}</span>
      </DetectHeader>
      {isStale && (
        <Notice>This comparison is from other examples or options. Press Compare methods to renew it.</Notice>
      )}
      <div className="results-body compared">
        <DataTable label="Methods" columns={METHOD_COLUMNS} items={searches} />
        {objects.length > 0 && (
          <DataTable label="Each method's score for each object" columns={objectColumns} items={objects} />
        )}
      </div>
    </>
  );
}
