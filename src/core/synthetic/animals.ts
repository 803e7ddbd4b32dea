import { add, scale, subtract, type Vec3 } from "../cloud/cloud.ts";
import type { Random } from "../random.ts";
import type { Anatomy, Chain, Joint, Lobe, Piece } from "./anatomy.ts";
import { between } from "./between.ts";
import { ellipsoid, type Solid, taperedCapsule } from "./solids.ts";

/** Takes a point of the standing animal to where the pose puts it. Always rigid. */
type Placement = (point: Vec3) => Vec3;

/** Degrees. A positive pitch tips the nose down and swings a hanging limb back; a positive yaw turns left. */
interface Bend {
  readonly pitch?: number;
  readonly yaw?: number;
}

/** Lengths of the skeleton and radii of the flesh, in metres per centimetre of the anatomy. */
interface Build {
  readonly stretch: Vec3;
  readonly girth: number;
}

const STANDING: Placement = (point) => point;
const RADIANS_PER_DEGREE = Math.PI / 180;
/** Length, width, height and girth each differ from the anatomy by up to this fraction. */
const BUILD_VARIATION = 0.04;
/** The pitch at each joint of a lifted leg, from the top, as multiples of the leg's swing. */
const FRONT_FOLDS = [-0.5, -0.9, 2.6, 0.8];
const HIND_FOLDS = [-0.8, 1.3, -1.3, 1.2];

/** One animal of a kind, caught mid-walk with its own build and its own carriage of neck, head and tail. */
export function poseAnimal(anatomy: Anatomy, random: Random): Solid[] {
  const around = (limit: number): number => between(random, -limit, limit);
  const vary = (): number => anatomy.scale * (1 + around(BUILD_VARIATION));
  const build: Build = { stretch: [vary(), vary(), vary()], girth: vary() };
  const { torso, neck, mane, head, trunk = [], tail } = anatomy;

  const neckPitch = between(random, ...anatomy.neckPitch);
  const neckPlacement = bendAt(STANDING, positionOf(neck[0], build), { pitch: neckPitch, yaw: around(16) });
  // The head undoes half of the neck's pitch, as an animal's does to keep looking ahead.
  const headBend = { pitch: around(8) - neckPitch / 2, yaw: around(18) };
  const headPlacement = bendAt(neckPlacement, positionOf(neck[neck.length - 1], build), headBend);
  const trunkCurl = between(random, -36, 4);
  const tailBend = { pitch: between(random, -5, 9), yaw: around(14) };

  const rigid = (pieces: readonly Piece[], placement: Placement): Solid[] =>
    pieces
      .flatMap(withMirrorImage)
      .flatMap((piece) =>
        "radii" in piece ? placeLobe(piece, build, placement) : placeChain(piece, build, placement),
      );
  return [
    ...rigid(torso, STANDING),
    ...poseLegs(anatomy, build, random),
    ...rigid(mane ? [neck, mane] : [neck], neckPlacement),
    ...rigid(head, headPlacement),
    ...placeChain(trunk, build, headPlacement, (joint) => ({ pitch: joint === 0 ? 0 : trunkCurl })),
    ...placeChain(tail, build, STANDING, () => tailBend),
  ];
}

/** Diagonal legs move together. A leg that is swinging forwards folds to lift its foot. */
function poseLegs({ frontLeg, hindLeg, stride }: Anatomy, build: Build, random: Random): Solid[] {
  const gaitPhase = between(random, 0, 2 * Math.PI);
  const amplitude = stride * between(random, 0.4, 1);
  const legs = [
    { chain: frontLeg, phase: 0, folds: FRONT_FOLDS },
    { chain: mirrorChain(frontLeg), phase: Math.PI, folds: FRONT_FOLDS },
    { chain: hindLeg, phase: Math.PI, folds: HIND_FOLDS },
    { chain: mirrorChain(hindLeg), phase: 0, folds: HIND_FOLDS },
  ];
  return legs.flatMap(({ chain, phase, folds }) => {
    const swing = amplitude * Math.sin(gaitPhase + phase);
    const lift = amplitude * Math.max(0, -Math.cos(gaitPhase + phase));
    return placeChain(chain, build, STANDING, (joint) => ({ pitch: (joint === 0 ? swing : 0) + lift * folds[joint] }));
  });
}

/** Each bend moves everything beyond its joint. */
function placeChain(chain: Chain, build: Build, root: Placement, bendOf?: (joint: number) => Bend): Solid[] {
  let placement = root;
  return chain.slice(1).map((end, joint) => {
    const start = chain[joint];
    if (bendOf) placement = bendAt(placement, positionOf(start, build), bendOf(joint));
    return taperedCapsule(
      placement(positionOf(start, build)),
      start[3] * build.girth,
      placement(positionOf(end, build)),
      end[3] * build.girth,
    );
  });
}

function placeLobe(lobe: Lobe, build: Build, parent: Placement): Solid[] {
  const center = positionOf(lobe.center, build);
  const placement = bendAt(parent, center, lobe);
  const [length, width, height] = scale(lobe.radii, build.girth);
  const semiAxes: Vec3[] = [
    [length, 0, 0],
    [0, width, 0],
    [0, 0, height],
  ];
  const placedCenter = placement(center);
  const placedAxes = semiAxes.map((axis) => subtract(placement(add(center, axis)), placedCenter));
  return [ellipsoid(placedCenter, placedAxes)];
}

function positionOf([x, y, z]: Joint | Vec3, { stretch }: Build): Vec3 {
  return [x * stretch[0], y * stretch[1], z * stretch[2]];
}

function bendAt(parent: Placement, pivot: Vec3, { pitch = 0, yaw = 0 }: Bend): Placement {
  return (point) => {
    const [x, y, z] = subtract(point, pivot);
    const [pitchedZ, pitchedX] = turn(z, x, pitch);
    return parent(add(pivot, [...turn(pitchedX, y, yaw), pitchedZ]));
  };
}

/** Turns a plane's first axis towards its second. */
function turn(first: number, second: number, degrees: number): [number, number] {
  const cosine = Math.cos(degrees * RADIANS_PER_DEGREE);
  const sine = Math.sin(degrees * RADIANS_PER_DEGREE);
  return [cosine * first - sine * second, sine * first + cosine * second];
}

function withMirrorImage(piece: Piece): Piece[] {
  if (!("radii" in piece)) return piece[0][1] > 0 ? [piece, mirrorChain(piece)] : [piece];
  const [x, y, z] = piece.center;
  return y > 0 ? [piece, { ...piece, center: [x, -y, z], yaw: -(piece.yaw ?? 0) }] : [piece];
}

function mirrorChain(chain: Chain): Chain {
  return chain.map(([x, y, z, radius]) => [x, -y, z, radius]);
}
