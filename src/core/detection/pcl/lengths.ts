import type { PclLengths } from "../types.ts";

interface MissingLength {
  readonly key: keyof PclLengths;
  readonly title: string;
  /** The call in the user's training program that was given it, and on what. */
  readonly call: string;
  readonly object: string;
  /** Its value in PCL's tutorial. */
  readonly tutorial: number;
}

/** What PCL's model file does not hold, and where its user finds it. */
export const MISSING_LENGTHS: readonly MissingLength[] = [
  {
    key: "voxel",
    title: "Sampling size",
    call: "setSamplingSize",
    object: "ImplicitShapeModelEstimation",
    tutorial: 2,
  },
  { key: "normalRadius", title: "Normal radius", call: "setRadiusSearch", object: "NormalEstimation", tutorial: 25 },
  { key: "featureRadius", title: "Feature radius", call: "setRadiusSearch", object: "FPFHEstimation", tutorial: 30 },
];
