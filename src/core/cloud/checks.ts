import { InputError } from "../errors.ts";
import { counted } from "../text.ts";
import { add, boundsOf, type Cloud, subtract } from "./cloud.ts";

/** Squared lengths are summed in float32, which holds about 1e±38. */
const LARGEST_COORDINATE = 1e15;
const SMALLEST_EXTENT = 1e-12;

/** Refuses a cloud whose shape cannot be analysed, with the cause. */
export function requireAnalysable(cloud: Cloud, leastPoints: number): void {
  const refuse = (cause: string): never => {
    throw new InputError(`${cloud.name}: ${cause}`);
  };
  if (cloud.count < leastPoints) {
    refuse(`it has only ${counted(cloud.count, "point")}, and this needs at least ${leastPoints}.`);
  }
  const { min, max } = boundsOf(cloud.positions);
  const [width, depth, height] = subtract(max, min);
  if (Math.max(width, depth, height) < SMALLEST_EXTENT)
    refuse(`all ${cloud.count} points are identical, so it has no shape.`);
  if ([...min, ...max].some((value) => Math.abs(value) > LARGEST_COORDINATE)) {
    refuse(`some coordinates are beyond ±${LARGEST_COORDINATE.toExponential()}. Remove those points.`);
  }
  const [longitude, latitude] = add(cloud.origin, min).map(Math.abs);
  if (longitude > 360 || latitude > 180) return;
  const system = cloud.las?.system;
  const advice = "degrees of longitude and latitude. Convert it to projected coordinates, such as UTM.";
  if (system?.isGeographic) refuse(`its coordinate system is ${system.name}, so x and y are ${advice}`);
  // A metre is about 1e-5 degrees, so a cloud in degrees with heights in metres is a needle away from the Z axis.
  const footprint = Math.max(width, depth);
  const isNeedle = footprint > 0 && height > 200 * footprint && Math.max(longitude, latitude) > 10 * footprint;
  if (isNeedle && !system) refuse(`x and y look like ${advice}`);
}
