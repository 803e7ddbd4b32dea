import { useMemo } from "react";
import { counted } from "../../../core/text.ts";
import { useDrafts } from "../../../state/prepare/drafts.ts";
import type { CloudEntry } from "../../../state/workspace.ts";
import { type CloudLayer, type Legend, packHex } from "../../../viewer/content.ts";
import { distinctColor, mixColors } from "../../shared/palette.ts";
import { useTheme } from "../../shared/theme.ts";
import { cloudLayer } from "../../viewport/look.ts";
import { usePreview } from "../tools/parting-tools.tsx";

const FADING = 0.6;

interface PartingLayers {
  /** By the id of the cloud that they are drawn in place of. */
  readonly layers: ReadonlyMap<string, readonly CloudLayer[]>;
  readonly legend: Legend;
}

/** The preview of removing the background or of splitting: what would stay is coloured, and the rest dim. */
export function usePartingLayers(chosen: readonly CloudEntry[]): PartingLayers | null {
  const parting = useDrafts((drafts) => drafts.parting);
  const [parted, split] = [usePreview("removeBackground", chosen), usePreview("splitObjects", chosen)];
  const { cloud, background } = useTheme();
  const isShown = (parted ?? split) !== undefined;
  // biome-ignore lint/correctness/useExhaustiveDependencies: the previews' lists are new each time, but follow these
  return useMemo(() => {
    if (!isShown) return null;
    const dim = mixColors(cloud, background, FADING);
    const layersOf = (entry: CloudEntry, index: number): CloudLayer[] => {
      if (split) {
        const { segmentOfPoint, count } = split[index];
        const colors = Uint32Array.from({ length: count + 1 }, (_, at) => packHex(at ? distinctColor(at - 1) : dim));
        return [cloudLayer(entry, (point) => colors[Math.max(0, segmentOfPoint[point] + 1)])];
      }
      return (["foreground", "background"] as const).flatMap((side) => {
        const part = parted?.[index][side];
        const color = side === "foreground" ? distinctColor(0) : dim;
        return part?.count ? cloudLayer({ ...entry, id: `${entry.id} ${side}`, cloud: part }, color) : [];
      });
    };
    const objects = split?.reduce((sum, { count }) => sum + count, 0) ?? 0;
    const kept = { color: distinctColor(0), text: split ? `${counted(objects, "object")}, in colours` : "Kept" };
    return {
      layers: new Map(chosen.map((entry, index) => [entry.id, layersOf(entry, index)])),
      legend: { title: "Preview", swatches: [kept, { color: dim, text: "Removed" }] },
    };
  }, [parting, isShown, chosen, cloud, background]);
}
