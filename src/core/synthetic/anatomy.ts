import type { Vec3 } from "../cloud/cloud.ts";

/** A ball of the standing animal, which faces +x with its left towards +y. */
export type Joint = readonly [x: number, y: number, z: number, radius: number];

/** Joints linked by tapered capsules. */
export type Chain = readonly Joint[];

/** An ellipsoid, tipped nose down by `pitch` and then turned left by `yaw`, in degrees. */
export interface Lobe {
  readonly center: Vec3;
  readonly radii: Vec3;
  readonly pitch?: number;
  readonly yaw?: number;
}

/** A rigid piece. One that starts off the middle plane (y > 0) has a mirror image on the right. */
export type Piece = Chain | Lobe;

/** Lengths are centimetres of the living animal. */
export interface Anatomy {
  /** Metres of the figurine per centimetre of the animal. */
  readonly scale: number;
  readonly torso: readonly Piece[];
  /** The left legs, from the top. Each bends at its first four joints. */
  readonly frontLeg: Chain;
  readonly hindLeg: Chain;
  /** The largest swing of a leg, in degrees. */
  readonly stride: number;
  /** Turns about its first joint, and takes the mane with it. */
  readonly neck: Chain;
  readonly mane?: Piece;
  /** How far the neck rises (negative) and drops, in degrees. */
  readonly neckPitch: readonly [raised: number, lowered: number];
  /** Pieces that turn about the last joint of `neck`. */
  readonly head: readonly Piece[];
  readonly trunk?: Chain;
  readonly tail: Chain;
}

// biome-ignore format: a limb a line
const horse: Anatomy = {
  scale: 0.0075,
  torso: [
    [[42, 0, 124, 30], [0, 0, 119, 31], [-46, 0, 128, 28]],
    [[38, 0, 146, 14], [5, 0, 136, 14]],
  ],
  frontLeg: [[48, 14, 122, 18], [43, 15, 92, 10], [45, 14, 50, 5.5], [45, 14, 17, 4.2], [49, 14, 6.5, 6.5]],
  hindLeg: [[-52, 11, 128, 24], [-46, 16, 94, 14], [-70, 15, 56, 6], [-68, 15, 17, 4.4], [-63, 15, 6.5, 6.5]],
  stride: 24,
  neck: [[50, 0, 132, 25], [77, 0, 166, 15.5], [98, 0, 189, 11]],
  mane: { center: [64, 0, 174], radii: [46, 3, 13], pitch: -45 },
  neckPitch: [-16, 28],
  head: [
    [[105, 0, 185, 13], [127, 0, 162, 8], [135, 0, 153, 7.5]],
    [[99, 6, 197, 3.4], [100, 8, 212, 1]],
  ],
  tail: [[-72, 0, 143, 4], [-88, 0, 139, 5], [-99, 0, 117, 8], [-102, 0, 90, 7], [-101, 0, 60, 2]],
};

// biome-ignore format: a limb a line
const dog: Anatomy = {
  scale: 0.0145,
  torso: [[[19, 0, 47, 13.5], [6, 0, 47, 13], [-12, 0, 50.5, 9], [-23, 0, 50, 9.5]]],
  frontLeg: [[22, 6.5, 48, 8], [19, 8, 33, 4.2], [20, 7.5, 12, 2.7], [21, 7.5, 3, 2.7], [25.5, 7.5, 2.8, 2.8]],
  hindLeg: [[-24, 5, 48, 9], [-20, 8, 32, 5.2], [-33, 8, 17, 2.7], [-32, 8, 3, 2.6], [-27.5, 8, 2.8, 2.8]],
  stride: 26,
  neck: [[23, 0, 52, 10.5], [35, 0, 68, 7.2]],
  neckPitch: [-12, 30],
  head: [
    { center: [39, 0, 71], radii: [9.5, 8, 8] },
    [[44, 0, 69.5, 4.8], [57, 0, 68, 3.2]],
    [[42, 0, 66, 3.4], [54, 0, 61.5, 1.8]],
    { center: [35.5, 9, 68], radii: [4.2, 1.5, 8.5], pitch: 12 },
  ],
  tail: [[-30, 0, 55, 2.8], [-39, 0, 59, 2.7], [-45, 0, 67, 2.3], [-46, 0, 77, 1]],
};

// biome-ignore format: a limb a line
const cat: Anatomy = {
  scale: 0.023,
  torso: [[[10, 0, 21.5, 6.2], [-2, 0, 21.5, 6.3], [-12, 0, 23, 6]]],
  frontLeg: [[11.5, 3, 21, 4.2], [10, 3.6, 14, 2.5], [11, 3.3, 5.5, 1.7], [11.5, 3.3, 1.7, 1.6], [13.4, 3.3, 1.7, 1.7]],
  hindLeg: [[-13, 2.5, 22, 5.4], [-10.5, 4, 14.5, 3.3], [-17.5, 4, 8.5, 1.7], [-16.5, 4, 1.7, 1.5], [-14.4, 4, 1.7, 1.7]],
  stride: 26,
  neck: [[12.5, 0, 23, 5], [18.5, 0, 28, 3.9]],
  neckPitch: [-15, 25],
  head: [
    { center: [21, 0, 30], radii: [5.2, 5.3, 4.7] },
    { center: [25.2, 0, 28.7], radii: [2.2, 2.5, 1.9] },
    [[20.3, 2.9, 33, 2.1], [20.6, 4.2, 38.4, 0.3]],
  ],
  tail: [[-16.5, 0, 26, 1.7], [-22.5, 0, 29, 1.5], [-26, 0, 35, 1.5], [-26.5, 0, 42, 1.5], [-25, 0, 47, 1.4], [-21.5, 0, 50, 1.2]],
};

// biome-ignore format: a limb a line
const giraffe: Anatomy = {
  scale: 0.0048,
  torso: [[[42, 0, 242, 48], [-5, 0, 230, 45], [-56, 0, 224, 36]]],
  frontLeg: [[54, 21, 232, 27], [52, 24, 178, 14], [55, 22, 100, 8.5], [55, 22, 24, 6], [59, 22, 9, 9]],
  hindLeg: [[-62, 16, 220, 30], [-58, 23, 172, 17], [-86, 22, 104, 8.5], [-80, 22, 24, 6], [-75, 22, 9, 9]],
  stride: 13,
  neck: [[58, 0, 262, 36], [98, 0, 335, 20], [128, 0, 405, 14], [146, 0, 456, 12]],
  mane: { center: [96, 0, 366], radii: [100, 3, 11], pitch: -63 },
  neckPitch: [-10, 22],
  head: [
    [[154, 0, 461, 17], [186, 0, 450, 10], [206, 0, 442, 8]],
    [[150, 7, 472, 3.4], [145, 9, 495, 2.8], [144, 9, 499, 4.2]],
    { center: [142, 23, 470], radii: [3, 14, 6] },
  ],
  tail: [[-88, 0, 238, 5], [-104, 0, 212, 3.2], [-111, 0, 165, 2.8], [-113, 0, 142, 7], [-114, 0, 112, 1.5]],
};

// biome-ignore format: a limb a line
const elephant: Anatomy = {
  scale: 0.0046,
  torso: [[[55, 0, 200, 76], [-10, 0, 190, 85], [-72, 0, 196, 76]]],
  frontLeg: [[68, 38, 185, 42], [64, 44, 122, 30], [68, 43, 68, 23], [68, 43, 32, 22], [70, 43, 25, 25]],
  hindLeg: [[-92, 34, 185, 50], [-84, 44, 115, 32], [-100, 43, 64, 23], [-100, 43, 32, 22], [-97, 43, 25, 25]],
  stride: 18,
  neck: [[85, 0, 212, 58], [135, 0, 226, 48]],
  neckPitch: [-12, 8],
  head: [
    { center: [160, 0, 232], radii: [52, 46, 60] },
    { center: [122, 86, 222], radii: [56, 5, 74], yaw: -55 },
    [[186, 25, 192, 8], [218, 34, 160, 7], [252, 37, 150, 5], [284, 33, 158, 1.8]],
  ],
  trunk: [[186, 0, 218, 33], [214, 0, 180, 22], [226, 0, 135, 17], [229, 0, 95, 14], [230, 0, 60, 11], [240, 0, 34, 9]],
  tail: [[-142, 0, 222, 8], [-163, 0, 190, 5], [-169, 0, 135, 3.5], [-170, 0, 112, 6], [-170, 0, 90, 1.5]],
};

export const ANATOMIES = { horse, dog, cat, giraffe, elephant };

export type AnimalName = keyof typeof ANATOMIES;
