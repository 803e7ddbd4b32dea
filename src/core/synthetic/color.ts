import type { Vec3 } from "../cloud/cloud.ts";

/** Red, green and blue from 0 to 255. Middle tones show on both a light and a dark background. */
export type Color = Vec3;

/** The opaque 0xAARRGGBB of a colour whose channels are multiplied by `light`. */
export function packColor(color: Color, light: number): number {
  return color.reduce((packed, channel) => 256 * packed + Math.round(channel * light), 0xff);
}
