import { Boxes, Download, ListPlus, Move3d, Shapes, X } from "lucide-react";
import type { ReactElement } from "react";
import type { Peak } from "../../../core/detection/types.ts";
import { useDetectDisplay } from "../../../state/detect/display.ts";
import {
  exportPose,
  exportPosedExample,
  exportSupport,
  hasSupport,
  listSupport,
  type Searched,
} from "../../../state/detect/export.ts";
import { selectClass } from "../../../state/selection.ts";
import { ActionMenu, IconButton } from "../../shared/buttons.tsx";
import { formatLength, formatNumber } from "../../shared/format.ts";
import { Segments } from "../../shared/segments.tsx";
import { PoseTable } from "./pose-table.tsx";

const OVER_POINTS = { none: "Points", voters: "Voters" };

/** The selected peak's box and pose, and what can be taken from it. */
export function PeakDetails({ searched, peak }: { readonly searched: Searched; readonly peak: Peak }): ReactElement {
  const overPoints = useDetectDisplay((display) => display.overPoints);
  const { box, pose, example, scale = 1 } = peak;
  const ofPoints = [
    { label: "Its points as a cloud", icon: Boxes, run: () => exportSupport(searched, [peak]) },
    { label: "Its points to the list", icon: ListPlus, run: () => listSupport(searched, [peak]) },
  ];
  const ofPose = [
    { label: "Its pose as a matrix", icon: Move3d, run: () => exportPose(searched, peak) },
    { label: "The posed example as a cloud", icon: Shapes, run: () => exportPosedExample(searched, peak) },
  ];
  const actions = [...(hasSupport(peak) ? ofPoints : []), ...(pose ? ofPose : [])];
  return (
    <section className="sheet-side peak-details" aria-label="Selected peak">
      <header>
        <h3 className="clipped">{peak.class}</h3>
        {actions.length > 0 && (
          <ActionMenu actions={actions}>
            <IconButton icon={Download} label="Export this object" />
          </ActionMenu>
        )}
        <IconButton icon={X} label="Show all objects" onPress={() => selectClass(null)} />
      </header>
      <dl>
        <dt>Box</dt>
        <dd>{box.sides.map(formatLength).join(" × ")}</dd>
        {scale !== 1 && (
          <>
            <dt>Size</dt>
            <dd>{formatNumber(scale, 2)} times that in training</dd>
          </>
        )}
        <dt>Pose</dt>
        <dd className="clipped" title={example?.name}>
          {pose ? `of ${example?.name}` : "No example fits rigidly"}
        </dd>
      </dl>
      {pose && <PoseTable title="Example to scene" pose={pose} size={box.sides[0]} />}
      <Segments
        label="Show of the object"
        titles={(pose ? { ...OVER_POINTS, example: "Example" } : OVER_POINTS) as Record<typeof overPoints, string>}
        chosen={!pose && overPoints === "example" ? "voters" : overPoints}
        onChoose={(overPoints) => useDetectDisplay.setState({ overPoints })}
      />
    </section>
  );
}
