import { add, distance, scale, subtract, type Vec3 } from "../cloud/cloud.ts";
import type { Random } from "../random.ts";

export type EmitPoint = (x: number, y: number, z: number) => void;

/** A convex part of a shape. */
export interface Solid {
  /** The solid lies within `reach` of `center`. */
  readonly center: Vec3;
  readonly reach: number;
  /** Negative inside, positive outside. Exact or an underestimate in size. */
  signedDistance(x: number, y: number, z: number): number;
  /** Spreads `density` points per unit of area over the whole surface. */
  scatter(density: number, random: Random, emit: EmitPoint): void;
}

const GOLDEN_FRACTION = (Math.sqrt(5) - 1) / 2;

/**
 * Visits a randomly shifted Fibonacci lattice on the unit square. Under an area-preserving map it stays evenly spaced
 * whatever the surface's proportions. A fractional `count` is met on average.
 */
export function visitLattice(count: number, random: Random, visit: (u: number, v: number) => void): void {
  const shift = random();
  for (let step = random(); step < count; step++) visit(step / count, (shift + step * GOLDEN_FRACTION) % 1);
}

/** The hull of two spheres, neither of which lies inside the other. */
export function taperedCapsule(start: Vec3, startRadius: number, end: Vec3, endRadius: number): Solid {
  const length = distance(start, end);
  const [startX, startY, startZ] = start;
  const [axisX, axisY, axisZ] = scale(subtract(end, start), 1 / length);
  // Two directions across the axis (Duff et al. 2017, "Building an orthonormal basis, revisited").
  const sign = axisZ < 0 ? -1 : 1;
  const shear = -1 / (sign + axisZ);
  const across = [1 + sign * axisX * axisX * shear, sign * axisX * axisY * shear, -sign * axisX];
  const beside = [axisX * axisY * shear, sign + axisY * axisY * shear, -axisY];

  // The radius lost per unit of length, which is also the axial part of the side's normal.
  const taper = (startRadius - endRadius) / length;
  const slope = taper / Math.sqrt(1 - taper * taper);
  const startArea = 2 * Math.PI * startRadius ** 2 * (1 + taper);
  const sideArea = Math.PI * (startRadius + endRadius) * length * (1 - taper * taper);
  const endArea = 2 * Math.PI * endRadius ** 2 * (1 - taper);
  const area = startArea + sideArea + endArea;

  return {
    center: scale(add(start, end), 0.5),
    reach: length / 2 + Math.max(startRadius, endRadius),
    signedDistance(x, y, z) {
      const dx = x - startX;
      const dy = y - startY;
      const dz = z - startZ;
      const axial = dx * axisX + dy * axisY + dz * axisZ;
      const radialSquared = Math.max(0, dx * dx + dy * dy + dz * dz - axial * axial);
      const along = Math.min(length, Math.max(0, axial - slope * Math.sqrt(radialSquared)));
      return Math.sqrt((axial - along) ** 2 + radialSquared) - (startRadius - taper * along);
    },
    scatter(density, random, emit) {
      visitLattice(area * density, random, (u, v) => {
        // Each point lies on the sphere at `along`, where the normal's axial part is `lean`.
        const sideShare = (u * area - startArea) / sideArea;
        let along = 0;
        let lean = taper;
        if (sideShare < 0) {
          lean = ((1 + taper) * u * area) / startArea - 1;
        } else if (sideShare > 1) {
          along = length;
          lean = 1 - ((1 - taper) * (1 - u) * area) / endArea;
        } else {
          // On a cone, area grows with the square of the radius.
          const sideRadius = Math.sqrt(startRadius ** 2 + sideShare * (endRadius ** 2 - startRadius ** 2));
          along = (length * sideShare * (startRadius + endRadius)) / (startRadius + sideRadius);
        }
        const radius = startRadius - taper * along;
        const axial = along + radius * lean;
        const ring = radius * Math.sqrt(1 - lean * lean);
        const cosine = ring * Math.cos(2 * Math.PI * v);
        const sine = ring * Math.sin(2 * Math.PI * v);
        emit(
          startX + axial * axisX + cosine * across[0] + sine * beside[0],
          startY + axial * axisY + cosine * across[1] + sine * beside[1],
          startZ + axial * axisZ + cosine * across[2] + sine * beside[2],
        );
      });
    },
  };
}

/** `semiAxes` are three perpendicular vectors from the centre to the surface. */
export function ellipsoid(center: Vec3, semiAxes: readonly Vec3[]): Solid {
  const [major, middle, minor] = semiAxes.toSorted((a, b) => Math.hypot(...b) - Math.hypot(...a));
  const [majorRadius, middleRadius, minorRadius] = [major, middle, minor].map((axis) => Math.hypot(...axis));
  return {
    center,
    reach: majorRadius,
    signedDistance(x, y, z) {
      const dx = x - center[0];
      const dy = y - center[1];
      const dz = z - center[2];
      const onMajor = (dx * major[0] + dy * major[1] + dz * major[2]) / majorRadius ** 2;
      const onMiddle = (dx * middle[0] + dy * middle[1] + dz * middle[2]) / middleRadius ** 2;
      const onMinor = (dx * minor[0] + dy * minor[1] + dz * minor[2]) / minorRadius ** 2;
      return (Math.sqrt(onMajor ** 2 + onMiddle ** 2 + onMinor ** 2) - 1) * minorRadius;
    },
    scatter(density, random, emit) {
      // Stretching the unit sphere multiplies the area at n by abc·|(n₁/a, n₂/b, n₃/c)|, at most ab. Points are laid
      // for that maximum and thinned to the local value.
      visitLattice(4 * Math.PI * majorRadius * middleRadius * density, random, (u, v) => {
        const onMajor = 2 * u - 1;
        const ring = Math.sqrt(1 - onMajor * onMajor);
        const onMiddle = ring * Math.cos(2 * Math.PI * v);
        const onMinor = ring * Math.sin(2 * Math.PI * v);
        const stretch = Math.sqrt(
          (onMajor / majorRadius) ** 2 + (onMiddle / middleRadius) ** 2 + (onMinor / minorRadius) ** 2,
        );
        if (random() > stretch * minorRadius) return;
        emit(
          center[0] + onMajor * major[0] + onMiddle * middle[0] + onMinor * minor[0],
          center[1] + onMajor * major[1] + onMiddle * middle[1] + onMinor * minor[1],
          center[2] + onMajor * major[2] + onMiddle * middle[2] + onMinor * minor[2],
        );
      });
    },
  };
}

/** A box whose edges, of lengths `size`, run along the axes. */
export function box(center: Vec3, size: Vec3): Solid {
  const [halfX, halfY, halfZ] = scale(size, 0.5);
  return {
    center,
    reach: Math.hypot(halfX, halfY, halfZ),
    signedDistance: (x, y, z) =>
      Math.max(Math.abs(x - center[0]) - halfX, Math.abs(y - center[1]) - halfY, Math.abs(z - center[2]) - halfZ),
    scatter(density, random, emit) {
      const offset = [0, 0, 0];
      for (let face = 0; face < 6; face++) {
        const normalAxis = face % 3;
        const [long, short] = [(face + 1) % 3, (face + 2) % 3].sort((a, b) => size[b] - size[a]);
        offset[normalAxis] = (face < 3 ? -0.5 : 0.5) * size[normalAxis];
        visitLattice(size[long] * size[short] * density, random, (u, v) => {
          offset[long] = (u - 0.5) * size[long];
          offset[short] = (v - 0.5) * size[short];
          emit(center[0] + offset[0], center[1] + offset[1], center[2] + offset[2]);
        });
      }
    },
  };
}
