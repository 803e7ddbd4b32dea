import { type ReactElement, useMemo } from "react";
import type { Completion } from "../../../core/completion/types.ts";
import type { Scanned } from "../../../state/complete/chosen.ts";
import { type Display, thresholdOf, useDisplay, withAlternative } from "../../../state/complete/display.ts";
import { useOptions } from "../../../state/options.ts";
import { selectPoint } from "../../../state/selection.ts";
import type { CloudLayer, Content } from "../../../viewer/content.ts";
import { useTheme } from "../../shared/theme.ts";
import { cloudLayer, type Look } from "../../viewport/look.ts";
import type { Pane } from "../../viewport/pane.tsx";
import { usePointMarker } from "../../viewport/point-marker.ts";
import { Viewport } from "../../viewport/viewport.tsx";
import { CELL_COLORS } from "../wording.ts";
import { meshCells, meshSurface } from "./cell-mesh.ts";
import { planLayers } from "./plan-layers.ts";
import { centerOfGrid, drawnAt, sensorLayer, sideView, viewpointMarks } from "./sensors.ts";
import { CELL_LIGHTING, cellLegend, roomLayer, shapeLayer } from "./shape-layer.ts";

const STYLES: Record<Display["style"], string> = {
  cells: "Cells",
  surface: "Surface",
  points: "Scan and inferred cells",
  whole: "The whole model",
};

interface Props {
  readonly look: Look;
  readonly scanned: Scanned;
  readonly completion: Completion | undefined;
}

/** The scan alone, then beside its completion under one camera, or that among the candidates for the next view. */
export function ScanView({ look: { blank, guessedUp }, scanned, completion }: Props): ReactElement {
  const { scanId, views, whole, result } = scanned;
  const display = useDisplay();
  const theme = useTheme();
  const style = display.style === "whole" && !whole ? "cells" : display.style;
  const scans = views.map((entry) => cloudLayer(entry, entry.color ?? CELL_COLORS.observed));
  const marker = usePointMarker(scans);
  const room = useMemo(() => completion && [roomLayer(completion), sensorLayer(completion)], [completion]);
  const isFinished = completion === result?.completion;
  const plan = display.screen === "plan" && isFinished ? result?.plan : undefined;
  // Among the candidates, the shape leaves the warm colours to them.
  const inferred = plan ? theme.cloud : CELL_COLORS.inferred;
  const shape = useShapeLayer(completion, style, inferred);
  const planned = useMemo(() => completion && plan && planLayers(completion, plan, theme), [completion, plan, theme]);

  if (!completion || !shape || !room) {
    const content = { ...blank, clouds: scans, overlays: marker };
    return <Viewport panes={[{ id: "scan", content, onPick: selectPoint }]} guessedUp={guessedUp} />;
  }
  const marks = viewpointMarks(completion, theme);
  const ofStyle = style === "whole" && whole ? [cloudLayer(whole, whole.color ?? theme.cloud)] : [shape];
  const completed: Content = {
    ...blank,
    clouds: style === "points" ? [...scans, shape] : ofStyle,
    legends: style === "whole" ? [] : [cellLegend({ ...CELL_COLORS, inferred })],
    eyeDome: CELL_LIGHTING * blank.eyeDome,
    framed: room,
    subject: `completion of ${scanId}`,
    firstView: sideView(centerOfGrid(completion), completion.viewpoints[0].position, blank.up),
  };
  const beside = (): Pane[] => {
    const which = display.alternative === null ? "Mean" : `Completion ${display.alternative + 1}`;
    const title = style === "whole" ? "Whole model" : "Completed";
    const ofShape = isFinished ? which : "Refining…";
    const heading = { title, status: style === "whole" && whole ? whole.cloud.name : ofShape, color: theme.mutedText };
    const ofScan = {
      ...marks,
      overlays: [...marks.overlays, ...marker],
      clouds: scans,
      legends: [],
      eyeDome: blank.eyeDome,
    };
    return [
      {
        id: "scan",
        linked: true,
        content: { ...completed, ...ofScan, heading: { ...heading, title: "Scan", status: views[0].cloud.name } },
        onPick: selectPoint,
      },
      { id: "completed", linked: true, content: { ...completed, heading, bare: true } },
    ];
  };
  const candidate = plan?.candidates[display.candidate];
  const among: Pane[] | undefined = planned &&
    candidate && [
      {
        id: "plan",
        content: {
          ...completed,
          clouds: [...completed.clouds, planned.candidates],
          framed: [...room, planned.candidates],
          subject: `plan of ${scanId}`,
          overlays: [planned.sphere, ...marks.overlays],
          labels: [
            {
              id: "candidate",
              text: display.candidate === 0 ? "Best next view" : `Candidate ${display.candidate + 1}`,
              position: drawnAt(completion, candidate.position),
              marker: { color: theme.text },
            },
            ...marks.labels,
          ],
          legends: [planned.legend, ...completed.legends],
        },
        onPick: (point) => point?.cloudId === planned.candidates.id && useDisplay.setState({ candidate: point.index }),
      },
    ];
  return (
    <Viewport panes={among ?? beside()} guessedUp={guessedUp}>
      <select
        aria-label="Draw"
        title="Draw"
        value={style}
        onChange={({ target }) => useDisplay.setState({ style: target.value as Display["style"] })}
      >
        {Object.entries(STYLES).map(
          ([key, title]) =>
            (key !== "whole" || whole) && (
              <option key={key} value={key}>
                {title}
              </option>
            ),
        )}
      </select>
    </Viewport>
  );
}

function useShapeLayer(
  completion: Completion | undefined,
  style: Display["style"],
  inferred: string,
): CloudLayer | undefined {
  const threshold = useOptions(thresholdOf);
  const alternative = useDisplay((display) => display.alternative);
  return useMemo(() => {
    if (!completion) return undefined;
    const shape = withAlternative(completion, alternative);
    const mesh = style === "surface" ? meshSurface(shape, threshold) : meshCells(shape, threshold, style !== "points");
    return shapeLayer("shape", mesh, shape.fileFromGrid, { ...CELL_COLORS, inferred });
  }, [completion, alternative, style, threshold, inferred]);
}
