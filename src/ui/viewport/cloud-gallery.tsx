import { type ReactElement, useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import { type CloudEntry, useWorkspace } from "../../state/workspace.ts";
import { placeSideBySide } from "../../viewer/side-by-side.ts";
import { useTheme } from "../shared/theme.ts";
import { cloudLayer, type Look } from "./look.ts";
import { Viewport } from "./viewport.tsx";

interface Props {
  readonly look: Look;
  readonly items: readonly { readonly entry: CloudEntry; readonly caption: string; readonly color?: string }[];
  /** Shown while there are none. */
  readonly hint?: string;
  /** Goes where a legend would. */
  readonly note?: string;
}

/** Clouds in rows, each over its caption. */
export function CloudGallery({ look: { blank, guessedUp }, items, hint, note }: Props): ReactElement {
  const { cloud: plain } = useTheme();
  const clouds = useWorkspace(useShallow(() => items.map(({ entry }) => entry.cloud)));
  const placements = useMemo(() => placeSideBySide(clouds, blank.up), [clouds, blank.up]);
  const content = {
    ...blank,
    clouds: items.map(({ entry, color = entry.color ?? plain }, index) => ({
      ...cloudLayer(entry, color),
      origin: placements[index].origin,
    })),
    labels: items.map(({ entry, caption }, index) => ({
      id: entry.id,
      text: caption,
      position: placements[index].foot,
    })),
    legends: note ? [{ title: note, swatches: [] }] : [],
  };
  return <Viewport panes={[{ id: "clouds in rows", content }]} guessedUp={guessedUp} hint={hint} />;
}
