import type { ReactElement } from "react";
import type { CurvePoint, Evaluation } from "../../../core/detection/evaluation-summary.ts";
import { useWorkspace } from "../../../state/workspace.ts";
import { formatScore } from "../../shared/format.ts";
import { LinePlot, type PlotLine } from "../../shared/line-plot.tsx";
import { Swatch } from "../../shared/marks.tsx";
import { classColors } from "../../shared/palette.ts";
import type { CloudsWhere } from "./evaluation-results.tsx";

const FADED = 0.2;

/** Each precision holds over the recall that it adds, so the area under the steps is the average precision. */
function stepsOf(curve: readonly CurvePoint[]): PlotLine["points"] {
  return curve.flatMap(({ recall, precision }, at) => [
    [curve[at - 1]?.recall ?? 0, precision] as const,
    [recall, precision] as const,
  ]);
}

/** Precision against recall for each class that has clouds, and a key that shows those clouds. */
export function Curves({
  evaluation,
  cloudsWhere,
}: {
  readonly evaluation: Evaluation;
  readonly cloudsWhere: CloudsWhere;
}): ReactElement {
  const classColor = classColors(useWorkspace());
  const { classes, curves, threshold, meanAveragePrecision } = evaluation;
  const plotted = curves.flatMap(({ curve, averagePrecision }, index) => {
    if (averagePrecision === null) return [];
    const name = classes[index];
    return { name, curve, averagePrecision, color: classColor(name), ...cloudsWhere(({ label }) => label === index) };
  });
  const hasChosen = plotted.some(({ isPressed }) => isPressed);
  const lines = plotted.flatMap(({ curve, color, isPressed }): PlotLine[] => {
    const opacity = hasChosen && !isPressed ? FADED : 1;
    const reached = curve.findLast((point) => point.threshold >= threshold);
    return [
      { points: stepsOf(curve), color, opacity, width: 2 },
      { points: reached ? [[reached.recall, reached.precision]] : [], color, opacity, width: 8 },
    ];
  });
  return (
    <>
      <LinePlot
        caption={<span title="A dot marks the threshold">Precision</span>}
        label="Precision against recall, for each class"
        lines={lines}
        across={{ title: "Recall", low: "0", high: "1" }}
        upward={{ low: "0", high: "1" }}
      />
      <section className="sheet-side curve-key" aria-label="Average precision">
        <h3 title="Average precision: the area under a curve. This is the mean of the classes.">
          <span className="clipped">Avg. precision</span> {formatScore(meanAveragePrecision)}
        </h3>
        {plotted.map(({ name, color, averagePrecision, isPressed, onPress }) => (
          <button key={name} type="button" title={`Show each ${name}`} aria-pressed={isPressed} onClick={onPress}>
            <Swatch color={color} />
            <span className="clipped">{name}</span> {formatScore(averagePrecision)}
          </button>
        ))}
      </section>
    </>
  );
}
