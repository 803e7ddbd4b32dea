import { gatherRows, spreadIndices } from "../../arrays.ts";
import type { ExampleKeypoints } from "../instances.ts";
import type { KeypointSettings } from "../types.ts";
import { shadeRadius, viewDirection, visiblePoints } from "./visibility.ts";

const VIEWS_PER_CLASS = 60;
const MOST_VIEWS_PER_CLOUD = 24;
const MOST_VIEWS = 1200;
const LEAST_VIEWS_PER_CLASS = 6;

/** What a scanner would see of the training clouds from all around. Each class gets about as many views. */
export function simulateViews(
  examples: readonly ExampleKeypoints[],
  classCount: number,
  { voxel, up }: KeypointSettings,
): ExampleKeypoints[] {
  const perClass = Math.max(LEAST_VIEWS_PER_CLASS, Math.min(VIEWS_PER_CLASS, Math.floor(MOST_VIEWS / classCount)));
  return Array.from({ length: classCount }, (_, classIndex) => {
    const own = examples.filter((example) => example.classIndex === classIndex);
    const chosen = Array.from(spreadIndices(own.length, perClass), (index) => own[index]);
    const perCloud = Math.min(MOST_VIEWS_PER_CLOUD, Math.round(perClass / chosen.length));
    return chosen.flatMap((example, rank) => {
      const { positions } = example;
      const radius = shadeRadius(positions) ?? voxel;
      return Array.from({ length: perCloud }, (_, view) => {
        // The clouds of a class take turns along one spiral.
        const direction = viewDirection(view + (rank + 0.5) / chosen.length - 0.5, perCloud, 2 * rank, up);
        return { ...example, positions: gatherRows(positions, 3, visiblePoints(positions, direction, radius)) };
      });
    });
  }).flat();
}
