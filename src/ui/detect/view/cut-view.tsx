import { type ReactElement, useMemo } from "react";
import { insideTest } from "../../../core/cloud/region.ts";
import type { BACKGROUND } from "../../../core/segmentation/split.ts";
import { boxObjectAt, useCutting } from "../../../state/detect/cutting.ts";
import { marking } from "../../../viewer/content.ts";
import { cornersOf, edgesBetween, faultOf, withShortNumbers } from "../../shared/box/box.ts";
import { BoxHandles } from "../../shared/box/box-handles.tsx";
import { boldLines } from "../../shared/shapes.ts";
import { useTheme } from "../../shared/theme.ts";
import type { Pane } from "../../viewport/pane.tsx";
import { Viewport } from "../../viewport/viewport.tsx";
import { useSceneAlone } from "./use-clouds.tsx";

/** Only its type is imported, which keeps the engine off the page. */
const GROUND: typeof BACKGROUND = -1;

/** The scene, with the box and the points that would become the example. */
export function CutView(): ReactElement {
  const { shown, blank, guessedUp, layers, legends, colorBy } = useSceneAlone();
  const { highlight, background } = useTheme();
  const { box: typed, split, leavesGround } = useCutting();
  const box = typed && !faultOf(typed) ? typed : undefined;
  const [[{ cloud, info }], [layer]] = [shown, layers];
  const segments = leavesGround ? split?.segmentOfPoint : undefined;
  const paint = useMemo(() => {
    if (!box) return layer.paint;
    const isInside = insideTest(cloud, { kind: "box", ...box });
    return marking(layer.paint, highlight, (point) => isInside(point) && segments?.[point] !== GROUND);
  }, [layer.paint, cloud, box, segments, highlight]);
  const key = { title: "Box", swatches: [{ color: highlight, text: "The example" }] };
  const pane: Pane = {
    id: "detect",
    content: {
      ...blank,
      clouds: [{ ...layer, paint }],
      overlays: box ? boldLines("box", edgesBetween(cornersOf(box)), highlight, background) : [],
      legends: box ? [key, ...legends] : legends,
    },
    onPick: (point) => point && boxObjectAt(point.index, withShortNumbers),
    over:
      box &&
      ((view) => (
        <BoxHandles
          view={view}
          box={box}
          whole={withShortNumbers(info)}
          onChange={(box) => useCutting.setState({ box })}
        />
      )),
  };
  return (
    <Viewport panes={[pane]} guessedUp={guessedUp}>
      {colorBy}
    </Viewport>
  );
}
