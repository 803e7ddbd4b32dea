import type { Axis, Vec3 } from "../core/cloud/cloud.ts";
import type { Pose } from "../core/cloud/pose.ts";
import type { UpDirection } from "./up-direction.ts";

/**
 * Gives the colour of the point with an index, as `packColor` makes it. An opacity of 0 hides the point. Another function
 * paints the cloud anew.
 */
export type Painter = (index: number) => number;

/** One `#rrggbb` colour for a whole cloud, or one for each point. */
export type Paint = string | Painter;

/** Vertices to draw. The viewer uploads the arrays again only when they are other objects than before. */
export interface Layer {
  /** Unique among all layers. */
  readonly id: string;
  /** x, y, z of each vertex about `origin`. */
  readonly positions: Float32Array;
  readonly origin: Vec3;
  /** Moves `origin + positions` to where it is drawn. */
  readonly pose?: Pose;
}

export type PlacedPoints = Pick<Layer, "positions" | "origin" | "pose">;

/** Solid, lit points that can be picked, and that the camera frames. */
export interface CloudLayer extends Layer {
  readonly paint: Paint;
  /** Each three vertices are a triangle, which is drawn in their place. */
  readonly isMesh?: boolean;
  /** Of a point, in the cloud's unit. */
  readonly diameter: number;
  /** No point lies further than this from `center`, which is about `origin`. */
  readonly sphere: { readonly center: Vec3; readonly radius: number };
}

/**
 * Drawn over the clouds, in order, so that what lies inside an object still shows. Lines and strokes join pairs of
 * vertices. A sheet is a picture whose vertices are the ends of its first row and then those of its last.
 */
export interface OverlayLayer extends Layer {
  readonly shape: "dots" | "lines" | "strokes" | "sheet";
  /** One `#rrggbb` colour for all, or one a vertex as `packColor` makes them. A sheet has one a cell, row after row. */
  readonly paint: string | Uint32Array;
  /** The cells in a row of a sheet. */
  readonly columns?: number;
  /** Of the overlay as a whole, from 0 to 1. */
  readonly opacity?: number;
  /** Width of a stroke or diameter of an opaque dot, in CSS pixels. Fainter dots are smaller. */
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

export interface Swatch {
  readonly color: string;
  readonly text: string;
}

/** `beyond` is the colour of what lies off the ramp. */
export type Legend =
  | {
      readonly title: string;
      readonly ramp: readonly string[];
      readonly low: string;
      readonly high: string;
      readonly beyond?: Swatch;
    }
  | { readonly title: string; readonly swatches: readonly Swatch[] };

export interface ViewerTheme {
  readonly background: string;
  readonly surface: string;
  readonly border: string;
  readonly text: string;
  readonly mutedText: string;
}

/** Handles with which the user drags a cloud, along or about the files' axes. */
export interface Handles {
  readonly kind: "shift" | "turn";
  readonly axes: readonly Axis[];
  readonly pose: Pose;
  /** The point of the cloud, before `pose`, that they stand on. */
  readonly pivot: Vec3;
  readonly onDrag: (pose: Pose) => void;
}

/** Names a view that is one of several. */
export interface Heading {
  readonly title: string;
  readonly status: string;
  readonly color: string;
}

/** Everything that the viewer shows. */
export interface Content {
  readonly clouds: readonly CloudLayer[];
  /** What the camera frames by itself, if not `clouds`. With it, clouds can move or hide and the camera stay. */
  readonly framed?: readonly CloudLayer[];
  /** Names what is looked at, so that clouds can be replaced and the camera stay. By default, the framed clouds. */
  readonly subject?: string;
  /** The first view looks down steeply, into rooms and streets. */
  readonly fromAbove?: boolean;
  /** The way from the subject to the camera in the first view, if not the usual one. */
  readonly firstView?: Vec3;
  readonly handles?: Handles;
  readonly heading?: Heading;
  /** Leaves out the axis gizmo and the scale bar, for a view whose neighbour shows the same. */
  readonly bare?: boolean;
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

/** A cloud's paint, with some of its points in a colour of their own. */
export function marking(paint: Paint, color: string, isMarked: (point: number) => boolean): Painter {
  const [mark, plain] = [packHex(color), typeof paint === "string" ? packHex(paint) : 0];
  return (point) => (isMarked(point) ? mark : typeof paint === "string" ? plain : paint(point));
}
