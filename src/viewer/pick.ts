import type { WebGLRenderer, WebGLRenderTarget } from "three";
import type { Place } from "./input.ts";

/** A click this many CSS pixels from a point still picks it. */
const PICK_RADIUS = 6;

/**
 * Finds the number drawn nearest to a place, or 0. Each point draws its number into the target's second texture along
 * with its colour, so only a few pixels are read back, whatever the cloud's size.
 */
export function pickId(renderer: WebGLRenderer, target: WebGLRenderTarget, place: Place): number {
  const ratio = renderer.getPixelRatio();
  const radius = Math.ceil(PICK_RADIUS * ratio);
  const side = 2 * radius + 1;
  const x = Math.floor(place.x * ratio);
  const y = target.height - 1 - Math.floor(place.y * ratio);
  const left = Math.max(0, Math.min(x - radius, target.width - side));
  const bottom = Math.max(0, Math.min(y - radius, target.height - side));
  const ids = new Uint32Array(side * side);
  renderer.readRenderTargetPixels(target, left, bottom, side, side, new Uint8Array(ids.buffer), undefined, 1);

  let nearest = { id: 0, distance: Infinity };
  for (const [index, id] of ids.entries()) {
    const distance = Math.hypot(left + (index % side) - x, bottom + Math.floor(index / side) - y);
    if (id !== 0 && distance < nearest.distance) nearest = { id, distance };
  }
  return nearest.id;
}
