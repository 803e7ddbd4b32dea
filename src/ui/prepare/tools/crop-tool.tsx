import { Lasso, RotateCcw } from "lucide-react";
import { type ReactElement, useDeferredValue, useMemo } from "react";
import { spreadIndices } from "../../../core/arrays.ts";
import { insideTest, type Region } from "../../../core/cloud/region.ts";
import { counted, rounded } from "../../../core/text.ts";
import { useDrafts } from "../../../state/prepare/drafts.ts";
import { cropChosen } from "../../../state/prepare/edits.ts";
import { countPoints } from "../../../state/prepare/replace.ts";
import type { CloudEntry } from "../../../state/workspace.ts";
import { BoxFields } from "../../shared/box/box-fields.tsx";
import { Button } from "../../shared/buttons.tsx";
import { Segments } from "../../shared/segments.tsx";
import { RunButton } from "../../shared/step.tsx";
import { drawBox, useBox, useRegion } from "../region.ts";
import type { ToolProps } from "./parts.tsx";

const SHAPES = { box: "Box", lasso: "Lasso" };
const KEEPS = { inside: "Keep inside", outside: "Keep outside", both: "Split" };
/** The points that the count before a crop is taken from. */
const COUNTED_SAMPLE = 50_000;

export function CropTool({ chosen, missing }: ToolProps): ReactElement {
  const { shape, keep, isDrawing, lasso, box: drawnBox } = useDrafts();
  const box = useBox(chosen);
  const region = useRegion();
  const isRegion = typeof region !== "string";
  return (
    <>
      <Segments
        label="Shape"
        titles={SHAPES}
        chosen={shape}
        onChoose={(shape) => useDrafts.setState({ shape, isDrawing: shape === "lasso" && !lasso })}
      />
      {!missing && shape === "box" && <BoxFields box={box} onChange={drawBox} />}
      {!missing && shape === "box" && drawnBox && (
        <Button icon={RotateCcw} onPress={() => useDrafts.setState({ box: null })}>
          Reset the box
        </Button>
      )}
      {!missing && shape === "lasso" && (
        <>
          <p className="muted">
            {isDrawing
              ? "Drag around the points, or click corners and end on the first. By keyboard: arrows move, Space adds a corner, Enter ends."
              : "The lasso takes the points at any depth. Turn the view to check it."}
          </p>
          <Button icon={Lasso} onPress={() => useDrafts.setState({ isDrawing: !isDrawing, lasso: null })}>
            {isDrawing ? "Stop drawing, to turn the view" : lasso ? "Draw again" : "Draw the lasso"}
          </Button>
        </>
      )}
      <Segments label="What to keep" titles={KEEPS} chosen={keep} onChoose={(keep) => useDrafts.setState({ keep })} />
      <RunButton
        primary
        missing={missing ?? (isRegion ? undefined : region)}
        onPress={() => isRegion && cropChosen(region, keep)}
      >
        {keep === "both" ? "Split in two" : "Crop"}
      </RunButton>
      {!missing && isRegion && <InsideCount chosen={chosen} region={region} />}
    </>
  );
}

function InsideCount({
  chosen,
  ...props
}: {
  readonly chosen: readonly CloudEntry[];
  readonly region: Region;
}): ReactElement {
  const region = useDeferredValue(props.region);
  const total = countPoints(chosen);
  const inside = useMemo(() => {
    const counts = chosen.map(({ cloud }) => {
      const sample = spreadIndices(cloud.count, Math.ceil((COUNTED_SAMPLE * cloud.count) / total));
      return (sample.filter(insideTest(cloud, region)).length * cloud.count) / sample.length;
    });
    return counts.reduce((sum, count) => sum + count, 0);
  }, [chosen, region, total]);
  const isExact = total <= COUNTED_SAMPLE;
  const count = isExact ? inside : Math.min(total, Math.round(rounded(inside, inside > total / 2 ? 3 : 2)));
  return (
    <p>
      Inside: {!isExact && "about "}
      {count.toLocaleString("en")} of {counted(total, "point")}.
    </p>
  );
}
