import { add, type Vec3 } from "../../cloud/cloud.ts";

/** A cube of shifts or of rotation vectors. It may span fewer than three axes. */
export interface Cube {
  readonly center: Vec3;
  readonly halfSide: number;
}

/** The 2, 4 or 8 cubes of half the side. */
export function splitCube({ center, halfSide }: Cube, axes: readonly number[]): Cube[] {
  const quarter = halfSide / 2;
  const cubes: Cube[] = [];
  for (let corner = 0; corner < 2 ** axes.length; corner++) {
    const offset: [number, number, number] = [0, 0, 0];
    for (let bit = 0; bit < axes.length; bit++) offset[axes[bit]] = (corner >> bit) & 1 ? quarter : -quarter;
    cubes.push({ center: add(center, offset), halfSide: quarter });
  }
  return cubes;
}
