import type { Channel, DiscoveryOptions, Recipe } from "./types.ts";

/** In median diameters. The published images reach 10 cm, on objects of about half a metre and more. */
const SUPPORT = { combined: 0.7, published: 0.25 };
const PUBLISHED_LEVELS = 5;

function image(axis: "up" | "normal", support: number, ofOwnSize = false): Channel {
  return { kind: "image", axis, support, ofOwnSize };
}

/** `size` is the segments' median diameter. */
export function chooseRecipe(options: DiscoveryOptions, size: number, isUpright: boolean): Recipe {
  const { preset, descriptor, resolution, levels, support = SUPPORT[preset] * size } = options;
  if (preset === "published") {
    const side = resolution ?? 3;
    return {
      size,
      points: 2500,
      keypoints: 256,
      channels: [image("normal", support)],
      image: descriptor ?? "enhanced-spin",
      raster: { rows: side, columns: side },
      levels: levels ?? PUBLISHED_LEVELS,
    };
  }
  const rows = resolution ?? 3;
  const byUp = isUpright
    ? [image("up", support / 2), image("up", SUPPORT.combined, true)]
    : [image("normal", support / 4)];
  return {
    size,
    points: 400,
    keypoints: 48,
    channels: [image("normal", support), image("normal", support / 2), ...byUp, { kind: "place", isUpright }],
    image: descriptor ?? "both",
    raster: { rows, columns: 2 * rows - 1 },
    levels: levels ?? null,
  };
}

export function needsUp({ channels }: Recipe): boolean {
  return channels.some((channel) => (channel.kind === "place" ? channel.isUpright : channel.axis === "up"));
}

/** The bytes of a descriptor: a multiple of 8, which the nearest-row search needs. */
export function descriptorWidth({ image, raster }: Pick<Recipe, "image" | "raster">, channel: Channel): number {
  const values = channel.kind === "place" ? 5 : raster.rows * raster.columns * (image === "both" ? 2 : 1);
  return 8 * Math.ceil(values / 8);
}
