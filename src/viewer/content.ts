import type { Vec3 } from "../core/cloud/cloud.ts";
import type { UpDirection } from "./up-direction.ts";

/** One `#rrggbb` colour for all, or one colour a vertex as `packColor` makes them. */
export type Paint = string | Uint32Array;

/** Vertices to draw. The viewer uploads the arrays again only when they are other objects than before. */
export interface Layer {
  /** Unique among all layers. */
  readonly id: string;
  /** x, y, z of each vertex about `origin`. */
  readonly positions: Float32Array;
  readonly origin: Vec3;
  readonly paint: Paint;
  /** Of an overlay as a whole, from 0 to 1. */
  readonly opacity?: number;
}

/** Solid, lit points that can be picked, and that the camera frames. */
export interface CloudLayer extends Layer {
  /** Of a point, in the cloud's unit. */
  readonly diameter: number;
  /** No point lies further than this from `center`, which is about `origin`. */
  readonly sphere: { readonly center: Vec3; readonly radius: number };
}

/** Drawn over the clouds, in order, so that what lies inside an object still shows. Lines join pairs of vertices. */
export interface OverlayLayer extends Layer {
  readonly shape: "dots" | "lines";
  /** Diameter of an opaque dot in CSS pixels. Fainter dots are smaller. */
  readonly pixels?: number;
  /** In the cloud's unit. With it, dots shrink with distance and `pixels` is their limit. */
  readonly diameter?: number;
}

export interface Label {
  readonly id: string;
  readonly text: string;
  readonly position: Vec3;
  /** With a marker, the label points at its position. Without, it is a caption under it. */
  readonly marker?: { readonly color: string; readonly hollow?: boolean; readonly selected?: boolean };
  readonly onPress?: () => void;
}

export type Legend =
  | { readonly title: string; readonly ramp: readonly string[]; readonly low: string; readonly high: string }
  | { readonly title: string; readonly swatches: readonly { readonly color: string; readonly text: string }[] };

export interface ViewerTheme {
  readonly background: string;
  readonly surface: string;
  readonly border: string;
  readonly text: string;
  readonly mutedText: string;
}

/** Everything that the viewer shows. */
export interface Content {
  readonly clouds: readonly CloudLayer[];
  readonly overlays: readonly OverlayLayer[];
  /** Most important first: a label that finds no room is left out. */
  readonly labels: readonly Label[];
  readonly legends: readonly Legend[];
  readonly up: UpDirection;
  /** Strength of the lighting, from 0 to 1. */
  readonly eyeDome: number;
  /** How far the clouds fade into the background, from 0 to 1, so that overlays stand out. */
  readonly veil: number;
  /** Multiplies the size of the clouds' points. */
  readonly pointScale: number;
  readonly theme: ViewerTheme;
}

export interface PickedPoint {
  readonly layerId: string;
  readonly index: number;
}

/** Red, green, blue and opacity, from 0 to 255, in the order in which the graphics card reads their bytes. */
export function packColor(red: number, green: number, blue: number, opacity = 255): number {
  return (red | (green << 8) | (blue << 16) | (opacity << 24)) >>> 0;
}

export function packHex(hex: string, opacity?: number): number {
  const value = Number.parseInt(hex.slice(1), 16);
  return packColor(value >> 16, (value >> 8) & 255, value & 255, opacity);
}
