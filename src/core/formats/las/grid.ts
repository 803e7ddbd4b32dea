import type { Bounds, Vec3 } from "../../cloud/cloud.ts";
import type { Grid } from "../../cloud/las-facts.ts";
import type { Scaling } from "./attributes.ts";
import { Scaler } from "./scaling.ts";

/** 1e22 is the largest power of ten that a double holds exactly. */
const MOST_DECIMALS = 22;
/** A coordinate in steps of the scale stays this far below 2^53, so that rounding finds the right step. */
const MOST_STEPS_FROM_ZERO = 2 ** 50;
const USUAL_SCALE = 0.001;

/** On each axis, the scale and offset of `kept` if they reach all the points, or else the finest that do. */
export function chooseGrid({ min, max }: Bounds, kept?: Grid): Grid {
  const [x, y, z] = min.map((least, axis) => {
    const scaling = kept && { scale: kept.scale[axis], offset: kept.offset[axis] };
    return scaling && reaches(scaling, least, max[axis]) ? scaling : finestScaling(least, max[axis]);
  });
  const along = (key: keyof Scaling): Vec3 => [x[key], y[key], z[key]];
  return { scale: along("scale"), offset: along("offset") };
}

function reaches(scaling: Scaling, least: number, most: number): boolean {
  const ends = [least, most].map((value) => Math.round(new Scaler(scaling).storedFor(value)));
  return ends.every((stored) => stored === (stored | 0));
}

/** The scale is a power of ten and the offset a round number, so that decimals that fit are stored exactly. */
function finestScaling(least: number, most: number): Scaling {
  if (!(most > least)) return { scale: USUAL_SCALE, offset: Number.isFinite(least) ? least : 0 };
  const reach = Math.max(Math.abs(least), Math.abs(most));
  for (let decimals = Math.min(MOST_DECIMALS, Math.floor(Math.log10(MOST_STEPS_FROM_ZERO / reach))); ; decimals--) {
    const scale = Number(`1e${-decimals}`);
    const millionsOfSteps = Math.round((least + most) / 2 / scale / 1e6);
    const scaling = [0, Number(`${millionsOfSteps}e${6 - decimals}`)]
      .map((offset) => ({ scale, offset }))
      .find((tried) => reaches(tried, least, most));
    if (scaling) return scaling;
  }
}
