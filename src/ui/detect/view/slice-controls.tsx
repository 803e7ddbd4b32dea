import { Crosshair } from "lucide-react";
import type { ReactElement } from "react";
import { AXES, type Axis, distance } from "../../../core/cloud/cloud.ts";
import { useDetectDisplay } from "../../../state/detect/display.ts";
import type { SlicePlane } from "../../../state/detect/slice.ts";
import { useSelection } from "../../../state/selection.ts";
import { activeScene, activeSearch, useWorkspace } from "../../../state/workspace.ts";
import { IconButton } from "../../shared/buttons.tsx";
import { formatCoordinate } from "../../shared/format.ts";
import { Segments } from "../../shared/segments.tsx";

const AXIS_TITLES: Readonly<Record<Axis, string>> = { x: "X", y: "Y", z: "Z" };
const STEPS = 200;

/** While a slice is wanted. Until the user moves it, it goes through the selected peak or the class's best. */
export function useSlicePlane(): SlicePlane | undefined {
  const { evidence, sliceAxis: axis, slicePlace } = useDetectDisplay();
  const { classIndex, peak } = useSelection();
  const [scene, search] = [useWorkspace(activeScene), useWorkspace(activeSearch)];
  if (evidence !== "slice" || !scene?.visible || !search) return undefined;
  const { peaks } = search.result;
  const focus = peaks[peak ?? -1] ?? peaks.find((other) => other.classIndex === (classIndex ?? other.classIndex));
  const across = AXES.indexOf(axis);
  const placed = slicePlace?.sceneId === scene.id && slicePlace.axis === axis ? slicePlace.at : undefined;
  return {
    className: search.model.model.classes[classIndex ?? focus?.classIndex ?? 0].name,
    axis,
    at: placed ?? focus?.center[across] ?? (scene.info.min[across] + scene.info.max[across]) / 2,
  };
}

export function SliceControls({ plane: { axis, at } }: { readonly plane: SlicePlane }): ReactElement | null {
  const scene = useWorkspace(activeScene);
  if (!scene) return null;
  const { min, max } = scene.info;
  const [low, high] = [min, max].map((corner) => corner[AXES.indexOf(axis)]);
  const text = formatCoordinate(at, distance(min, max));
  const moveTo = (step: number): void =>
    useDetectDisplay.setState({ slicePlace: { sceneId: scene.id, axis, at: low + ((high - low) * step) / STEPS } });
  return (
    <section className="slice-controls floating" aria-label="Slice">
      <Segments
        label="Axis that the slice lies across"
        titles={AXIS_TITLES}
        chosen={axis}
        onChoose={(sliceAxis) => useDetectDisplay.setState({ sliceAxis })}
      />
      <input
        type="range"
        aria-label="Position of the slice"
        aria-valuetext={text}
        min={0}
        max={STEPS}
        value={Math.round((STEPS * (at - low)) / (high - low)) || 0}
        onChange={({ target }) => moveTo(target.valueAsNumber)}
      />
      <span aria-hidden>{text}</span>
      <IconButton
        icon={Crosshair}
        label="Slice through the peak"
        onPress={() => useDetectDisplay.setState({ slicePlace: null })}
      />
    </section>
  );
}
