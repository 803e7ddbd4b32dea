import { concatenate, gatherRows, quantile, spreadIndices } from "../arrays.ts";
import { type Context, defineStep } from "../context.ts";
import { SpinImage } from "../features/spin-image.ts";
import { descriptorWidth } from "./recipe.ts";
import { nearestKeypoints, type SegmentSurface, sampleSurface } from "./surface.ts";
import type { Channel, ImageKind, Recipe } from "./types.ts";

/** The points of all segments, end to end, each about its centre and with z up where that is known. */
export interface SegmentPoints {
  readonly positions: Float32Array;
  /** Segment `s` is the points from `starts[s]` up to `starts[s + 1]`. */
  readonly starts: Uint32Array;
  /** Diameters. */
  readonly sizes: Float32Array;
}

export interface Description {
  /** For each channel, a row of bytes a keypoint. Every segment has as many keypoints, so all weigh the same. */
  readonly descriptors: Uint8Array[];
  readonly outlines: Float32Array[];
  /** For each segment and each of its points. */
  readonly keypointOfPoint: Uint8Array[];
}

const UP = Float32Array.of(0, 0, 1);
const RIGHT_ANGLE = Math.PI / 2;
const OUTLINE_POINTS = 400;
const SEGMENTS_PER_RANGE = 16;
/** Of a segment's points, the share above its top and the share below its bottom. */
const STRAY_SHARE = 0.02;
/** How much the surface's own slope and bend count beside its place. */
const SHAPE_WEIGHT = 0.3;
/** An enhanced image must tell an empty node from one with an angle of zero, which gets this. */
export const FLAT_NODE = 0.25;

/** Values from 0 to 1. Square roots of shares make the distance between two images Hellinger's. */
function writeImage(image: SpinImage, kind: ImageKind, row: Uint8ClampedArray): void {
  const nodes = image.counts.length;
  for (let node = 0; node < nodes && image.total > 0; node++) {
    const density = image.density(node);
    const steepness = image.meanAngle(node) / RIGHT_ANGLE;
    if (kind === "spin") row[node] = 255 * Math.sqrt(density);
    else if (kind === "enhanced-spin") row[node] = density > 0 ? 255 * (FLAT_NODE + (1 - FLAT_NODE) * steepness) : 0;
    else {
      row[node] = 255 * Math.sqrt(density * steepness);
      row[nodes + node] = 255 * Math.sqrt(density * Math.max(0, 1 - steepness));
    }
  }
}

/** Gives the function that writes a keypoint's descriptor. */
function describer(
  channel: Channel,
  recipe: Recipe,
  surface: SegmentSurface,
  size: number,
): (point: number, row: Uint8ClampedArray) => void {
  const { points, normals, curvatures, count } = surface;
  if (channel.kind === "image") {
    const image = new SpinImage(recipe.raster);
    const everyPoint = spreadIndices(count, count);
    const support = channel.support * (channel.ofOwnSize ? size : 1);
    return (point, row) => {
      image.measure(surface, everyPoint, point, channel.axis === "up" ? UP : normals.subarray(3 * point), support);
      writeImage(image, recipe.image, row);
    };
  }
  const heights = points.filter((_, at) => at % 3 === 2);
  const [bottom, top] = [STRAY_SHARE, 1 - STRAY_SHARE].map((share) => quantile(heights, share));
  return (point, row) => {
    const [x, y, z] = points.subarray(3 * point, 3 * point + 3);
    const radius = Math.hypot(x, y, z);
    const lengths = channel.isUpright ? [z - bottom, top - z, 2 * Math.hypot(x, y)] : [2 * radius, size, 0];
    const [alongX, alongY, alongZ] = normals.subarray(3 * point, 3 * point + 3);
    const slope = channel.isUpright ? Math.abs(alongZ) : (alongX * x + alongY * y + alongZ * z) / (radius || 1);
    const values = [
      ...lengths.map((length) => Math.sqrt(Math.max(0, length) / recipe.size) / 2),
      SHAPE_WEIGHT * slope,
      SHAPE_WEIGHT * Math.sqrt(3 * curvatures[point]),
    ];
    row.set(values.map((value) => 255 * value));
  };
}

function describeRange(
  { segments, recipe }: { segments: SegmentPoints; recipe: Recipe },
  start: number,
  end: number,
): Description {
  const widths = recipe.channels.map((channel) => descriptorWidth(recipe, channel));
  const rows = widths.map((width) => new Uint8ClampedArray((end - start) * recipe.keypoints * width));
  const outlines: Float32Array[] = [];
  const keypointOfPoint: Uint8Array[] = [];
  for (let segment = start; segment < end; segment++) {
    const size = segments.sizes[segment];
    const own = segments.positions.subarray(3 * segments.starts[segment], 3 * segments.starts[segment + 1]);
    const surface = sampleSurface(own, size, recipe.points);
    // The surface is in a k-d tree's order, so even steps through it spread over the object.
    const keypoints = new Uint32Array(recipe.keypoints).map((_, at) => ((at + 0.5) * surface.count) / recipe.keypoints);
    for (const [index, channel] of recipe.channels.entries()) {
      const describe = describer(channel, recipe, surface, size);
      for (const [keypoint, point] of keypoints.entries()) {
        describe(point, rows[index].subarray(((segment - start) * recipe.keypoints + keypoint) * widths[index]));
      }
    }
    outlines.push(gatherRows(surface.points, 3, spreadIndices(surface.count, OUTLINE_POINTS)));
    keypointOfPoint.push(gatherRows(nearestKeypoints(surface, keypoints), 1, surface.standIns));
  }
  return { descriptors: rows.map(({ buffer }) => new Uint8Array(buffer)), outlines, keypointOfPoint };
}

const describeStep = defineStep("describe segments", describeRange);

export async function describeSegments(
  segments: SegmentPoints,
  recipe: Recipe,
  context: Context,
): Promise<Description> {
  const parts = await context.map(
    describeStep,
    { segments, recipe },
    { count: segments.sizes.length, size: SEGMENTS_PER_RANGE },
  );
  return {
    descriptors: recipe.channels.map((_, channel) => concatenate(parts.map(({ descriptors }) => descriptors[channel]))),
    outlines: parts.flatMap(({ outlines }) => outlines),
    keypointOfPoint: parts.flatMap(({ keypointOfPoint }) => keypointOfPoint),
  };
}
