import { useSelection } from "../../state/selection.ts";
import type { CloudLayer, OverlayLayer } from "../../viewer/content.ts";
import { useTheme } from "../shared/theme.ts";

/** A dot on the selected point, if it is in one of the layers. */
export function usePointMarker(layers: readonly CloudLayer[]): OverlayLayer[] {
  const point = useSelection((selection) => selection.point);
  const { text, background } = useTheme();
  const layer = layers.find(({ id }) => id === point?.cloudId);
  if (!point || !layer) return [];
  const positions = layer.positions.slice(3 * point.index, 3 * point.index + 3);
  const dot = { shape: "dots", positions, origin: layer.origin, pose: layer.pose } as const;
  return [
    { ...dot, id: "point rim", pixels: 17, paint: background },
    { ...dot, id: "point", pixels: 11, paint: text },
  ];
}
