import { type ReactElement, useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import { compose, scaling, translation } from "../../core/cloud/rigid.ts";
import { type CloudEntry, useWorkspace } from "../../state/workspace.ts";
import type { CloudLayer } from "../../viewer/content.ts";
import { placeSideBySide } from "../../viewer/side-by-side.ts";
import { useTheme } from "../shared/theme.ts";
import { cloudLayer, type Look, radiusOf } from "./look.ts";
import { Viewport } from "./viewport.tsx";

interface Props {
  readonly look: Look;
  readonly items: readonly { readonly entry: CloudEntry; readonly caption: string; readonly color?: string }[];
  /** Shown while there are none. */
  readonly hint?: string;
  /** Goes where a legend would. */
  readonly note?: string;
}

/** Clouds in rows, each over its caption. They are drawn equally large, since their units may differ. */
export function CloudGallery({ look: { blank, guessedUp }, items, hint, note }: Props): ReactElement {
  const { cloud: plain } = useTheme();
  const entries = useWorkspace(useShallow(() => items.map(({ entry }) => entry)));
  const places = useMemo(() => {
    const zooms = entries.map((entry) => (entries.length > 1 ? 1 / (radiusOf(entry) || 1) : 1));
    const zoomed = entries.map(({ cloud: { positions } }, index) => ({ positions, pose: scaling(zooms[index]) }));
    return placeSideBySide(zoomed, blank.up).map(({ origin, foot }, index) => ({
      foot,
      zoom: zooms[index],
      pose: compose(translation(origin), zoomed[index].pose),
    }));
  }, [entries, blank.up]);
  const content = {
    ...blank,
    bare: items.length > 1,
    clouds: items.map(({ entry, color = entry.color ?? plain }, index): CloudLayer => {
      const layer = cloudLayer(entry, color);
      const { pose, zoom } = places[index];
      return { ...layer, origin: [0, 0, 0], pose, diameter: zoom * layer.diameter };
    }),
    labels: items.map(({ entry, caption }, index) => ({ id: entry.id, text: caption, position: places[index].foot })),
    legends: note ? [{ title: note, swatches: [] }] : [],
  };
  return <Viewport panes={[{ id: "clouds in rows", content }]} guessedUp={guessedUp} hint={hint} />;
}
