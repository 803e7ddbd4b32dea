import { add, boundsOf, distance, scale, subtract, type Vec3 } from "../cloud/cloud.ts";
import { type Pose, transformPoint } from "../cloud/pose.ts";
import { compose, invert } from "../cloud/rigid.ts";
import type { SceneObject } from "./scene.ts";
import type { Solid } from "./solids.ts";

/** A ray this near a surface, in metres, has reached it. */
const CONTACT = 1e-7;

/** What a ray met first. `range` is infinite when it met nothing. */
export interface Hit {
  range: number;
  /** An index into the scene. */
  object: number;
}

/** Follows a ray from the scanner along a unit vector of the scanner's frame, and overwrites `hit`. */
export type CastRay = (x: number, y: number, z: number, hit: Hit) => void;

/** A bounding sphere, with its centre as seen from the scanner along an object's axes. */
interface Ball {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  /** The squared length of a tangent from the scanner. Negative when the scanner is inside. */
  readonly tangentSquared: number;
}

export function createRayCaster(scene: readonly SceneObject[], worldFromScanner: Pose): CastRay {
  const views = scene.map(({ solids, worldFromObject }) => {
    const objectFromScanner = compose(invert(worldFromObject), worldFromScanner);
    const eye = transformPoint(objectFromScanner, [0, 0, 0]);
    const { min, max } = boundsOf(Float64Array.from(solids.flatMap(({ center }) => center)));
    const middle = scale(add(min, max), 0.5);
    const radius = Math.max(...solids.map(({ center, reach }) => distance(center, middle) + reach));
    return {
      matrix: Float64Array.from(objectFromScanner.flat()),
      eye,
      solids,
      whole: ballSeenFrom(eye, middle, radius),
      balls: solids.map(({ center, reach }) => ballSeenFrom(eye, center, reach)),
    };
  });
  return (x, y, z, hit) => {
    hit.range = Infinity;
    for (let object = 0; object < views.length; object++) {
      const { matrix, eye, solids, whole, balls } = views[object];
      const alongX = matrix[0] * x + matrix[1] * y + matrix[2] * z;
      const alongY = matrix[4] * x + matrix[5] * y + matrix[6] * z;
      const alongZ = matrix[8] * x + matrix[9] * y + matrix[10] * z;
      if (rangeToBall(whole, alongX, alongY, alongZ) >= hit.range) continue;
      for (let part = 0; part < solids.length; part++) {
        const entry = rangeToBall(balls[part], alongX, alongY, alongZ);
        if (entry >= hit.range) continue;
        const range = rangeToSolid(solids[part], eye, alongX, alongY, alongZ, entry);
        if (range >= hit.range) continue;
        hit.range = range;
        hit.object = object;
      }
    }
  };
}

function ballSeenFrom(eye: Vec3, center: Vec3, radius: number): Ball {
  const [x, y, z] = subtract(center, eye);
  return { x, y, z, tangentSquared: x * x + y * y + z * z - radius * radius };
}

function rangeToBall(ball: Ball, x: number, y: number, z: number): number {
  if (ball.tangentSquared <= 0) return 0;
  const abreast = ball.x * x + ball.y * y + ball.z * z;
  const halfChordSquared = abreast * abreast - ball.tangentSquared;
  return abreast > 0 && halfChordSquared >= 0 ? abreast - Math.sqrt(halfChordSquared) : Infinity;
}

/**
 * The secant method, from the range `entry`. Along a ray the distance to a convex solid is a convex function, so no
 * step passes the surface, and a distance that stops falling means a miss.
 */
function rangeToSolid(solid: Solid, eye: Vec3, x: number, y: number, z: number, entry: number): number {
  let lastGap = Infinity;
  for (let range = entry, step = 0; ; range += step) {
    const gap = solid.signedDistance(eye[0] + range * x, eye[1] + range * y, eye[2] + range * z);
    if (gap < CONTACT) return range;
    if (!(gap < lastGap)) return Infinity;
    step = step === 0 ? gap : (gap * step) / (lastGap - gap);
    lastGap = gap;
  }
}
