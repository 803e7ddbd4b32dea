import * as z from "zod";
import { groupByKey, membersOf } from "../core/arrays.ts";
import { AXES, type Cloud } from "../core/cloud/cloud.ts";
import { indicesWhere, keepPoints } from "../core/cloud/subset.ts";
import { InputError } from "../core/errors.ts";
import { BACKGROUND, segmentScene } from "../core/segmentation/segment.ts";
import { defineJob, lengthOption } from "./job.ts";

/** More clouds than this are of no use in a list, and mean that the gap is too small. */
export const MOST_OBJECTS = 1000;

const backgroundOptions = {
  up: z.enum(AXES).optional().meta({
    title: "Up axis",
    description: "The upright axis, of either sign. It helps to tell the ground from a wall",
  }),
  backgroundDistance: lengthOption(
    "Background distance",
    "Points this near to the ground or a wall belong to it. By default it follows the noise from place to place",
  ),
};

export const segmentationOptions = z.strictObject({
  ...backgroundOptions,
  gap: lengthOption("Gap", "Points nearer than this are of one object. By default it follows the point spacing"),
  leastPoints: z.int().min(1).optional().meta({
    title: "Least points",
    description: "Smaller groups of points are left over",
  }),
  keepBackground: z.boolean().default(false).meta({
    title: "Keep background",
    description: "Only split, for a cloud whose ground and walls are already gone",
  }),
});

export const SEGMENTATION_JOBS = {
  removeBackground: defineJob({
    description: "Part the objects of a scan from its ground, walls and ceiling, or from the table they stand on",
    options: z.strictObject(backgroundOptions),
    async run(cloud: Cloud, options, context) {
      const { segmentOfPoint, up, settings } = await segmentScene(cloud, options, context);
      const [foreground, background] = [false, true].map((isBackground) =>
        keepPoints(
          cloud,
          indicesWhere(cloud.count, (point) => (segmentOfPoint[point] === BACKGROUND) === isBackground),
        ),
      );
      return {
        foreground,
        background,
        counts: { foreground: foreground.count, background: background.count },
        up,
        settings: { backgroundDistance: settings.backgroundDistance },
      };
    },
  }),
  splitObjects: defineJob({
    description: "Cut a scan into one cloud an object",
    options: segmentationOptions,
    async run(cloud: Cloud, options, context) {
      const segmentation = await segmentScene(cloud, options, context);
      const { segmentOfPoint, count } = segmentation;
      if (count > MOST_OBJECTS) {
        throw new InputError(
          `${cloud.name}: it falls into ${count} objects, past the limit of ${MOST_OBJECTS}. ` +
            "Crop it, or raise the gap or the least number of points.",
        );
      }
      const groups = groupByKey(segmentOfPoint, count);
      const objects = Array.from(
        { length: count },
        (_, segment): Cloud => ({
          ...keepPoints(cloud, membersOf(groups, segment)),
          name: `${cloud.name} object ${segment + 1}`,
        }),
      );
      return { ...segmentation, objects };
    },
  }),
};
