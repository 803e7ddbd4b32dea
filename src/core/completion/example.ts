import type { Vec3 } from "../cloud/cloud.ts";
import { generateShape } from "../synthetic/shapes.ts";
import type { CompletionExample } from "./types.ts";
import { scanFrom } from "./virtual-scan.ts";

/** Metres. From here the chair's back hides much of its seat, and of its far legs. */
const SENSOR: Vec3 = [-1.7, -0.8, 1.3];

/** A generated chair, which the shipped weights never saw, and a scan of it from behind. */
export function generateCompletionExample(seed: number): CompletionExample {
  const whole = generateShape("chair", { seed, points: 30_000 });
  return { whole, scan: scanFrom(whole, SENSOR) };
}
