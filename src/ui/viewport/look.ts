import { useMemo } from "react";
import { type Axis, add, type Cloud, distance, scale, subtract } from "../../core/cloud/cloud.ts";
import { type Coloring, useViewSettings } from "../../state/view.ts";
import type { CloudEntry } from "../../state/workspace.ts";
import type { CloudLayer, Content, Paint } from "../../viewer/content.ts";
import { guessUpDirection, type UpDirection } from "../../viewer/up-direction.ts";
import { useTheme } from "../shared/theme.ts";

/** A point's diameter over the distance to its nearest neighbour: wide enough to close most gaps in a surface. */
const DIAMETER_IN_SPACINGS = 2.8;
/** Photographed colours carry their own shading, and need less. */
const RGB_LIGHTING = 0.6;
const UP_ALONG = { x: "+X", y: "+Y", z: "+Z" } as const;

export interface Look {
  readonly guessedUp: UpDirection;
  /** The view settings and the theme, with nothing to show. */
  readonly blank: Content;
}

/** The way up is guessed from a cloud, among the two along `level` if that is known. */
export function useLook(cloud: Cloud | undefined, coloring: Coloring, level?: Axis): Look {
  const { up, eyeDome, pointScale } = useViewSettings();
  const theme = useTheme();
  const guessedUp = useMemo(() => {
    const guess = cloud ? guessUpDirection(cloud) : "+Z";
    return level && !guess.endsWith(level.toUpperCase()) ? UP_ALONG[level] : guess;
  }, [cloud, level]);
  const blank = {
    clouds: [],
    overlays: [],
    labels: [],
    legends: [],
    up: up ?? guessedUp,
    eyeDome: Number(eyeDome) * (coloring === "rgb" ? RGB_LIGHTING : 1),
    veil: 0,
    pointScale,
    theme,
  };
  return { guessedUp, blank };
}

/** Of a sphere around every point. */
export function radiusOf({ info }: CloudEntry): number {
  return distance(info.min, info.max) / 2;
}

/** A cloud where its file puts it. */
export function cloudLayer(entry: CloudEntry, paint: Paint): CloudLayer {
  const { id, cloud, info } = entry;
  return {
    id,
    positions: cloud.positions,
    origin: cloud.origin,
    paint,
    diameter: DIAMETER_IN_SPACINGS * (info.spacing ?? 0),
    sphere: { center: subtract(scale(add(info.min, info.max), 0.5), cloud.origin), radius: radiusOf(entry) },
  };
}
