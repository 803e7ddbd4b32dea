import type { Cloud, Vec3 } from "../../../core/cloud/cloud.ts";
import { dot } from "../../../core/cloud/cloud.ts";
import type { UpChoice } from "../../../core/completion/types.ts";
import { readingOptions } from "../../../state/complete/chosen.ts";
import { useOptions } from "../../../state/options.ts";
import { useViewSettings } from "../../../state/view.ts";
import { UP_DIRECTIONS, type UpDirection } from "../../../viewer/up-direction.ts";
import { type Look, useLook } from "../../viewport/look.ts";

export const UP_TITLES: Record<UpChoice, UpDirection> = {
  x: "+X",
  y: "+Y",
  z: "+Z",
  "-x": "−X",
  "-y": "−Y",
  "-z": "−Z",
};

function nearestDirection(up: Vec3): UpDirection {
  const along = (direction: UpDirection): number => dot(UP_DIRECTIONS[direction].up, up);
  return Object.values(UP_TITLES).reduce((best, direction) => (along(direction) > along(best) ? direction : best));
}

/** Things are drawn upright as the network takes them to be, so that a wrong up axis is seen at once. */
export function useUprightLook(cloud: Cloud | undefined, usedUp?: Vec3): Look {
  const { blank, guessedUp: ofCloud } = useLook(cloud, "single");
  const chosen = useOptions((options) => readingOptions(options).up);
  const forView = useViewSettings(({ up }) => up);
  const guessedUp = (cloud && chosen && UP_TITLES[chosen]) ?? (usedUp ? nearestDirection(usedUp) : ofCloud);
  return { blank: { ...blank, up: forView ?? guessedUp }, guessedUp };
}
