import { interpolateViridis } from "d3-scale-chromatic";
import { spreadIndices } from "../../core/arrays.ts";
import { type Cloud, findField, type Vec3 } from "../../core/cloud/cloud.ts";
import type { SceneKeypoints } from "../../core/detection/types.ts";
import type { Coloring } from "../../state/view.ts";
import { type Legend, type Painter, packColor, packHex } from "../../viewer/content.ts";
import { bulkRange } from "../../viewer/sample.ts";
import { UP_DIRECTIONS, type UpDirection } from "../../viewer/up-direction.ts";
import { formatCoordinate, formatNumber } from "../shared/format.ts";
import { normalReader, type Reader, rgbReader } from "./point-readers.ts";

/** A cloud, with whatever has been computed for it. */
export interface Paintable {
  readonly cloud: Cloud;
  readonly normals?: Float32Array;
  readonly keypoints?: SceneKeypoints;
}

export interface ColoringChoice {
  readonly id: Coloring;
  readonly label: string;
  /** What it lacks, when it cannot be chosen. */
  readonly missing?: string;
}

export interface Painting {
  /** One for each cloud. Undefined where a cloud lacks what the colouring needs. */
  readonly paints: readonly (Painter | undefined)[];
  readonly legend?: Legend;
}

export const UNDEFINED_COLOR = "#8a8f99";
const RAMP_STEPS = 256;
const RANGE_SAMPLE = 20_000;
/** Of the values at each end, the share that may lie off the ramp, so that a few outliers do not flatten the rest. */
const OUTLIER_SHARE = 0.002;

const NORMAL_LEGEND: Legend = {
  title: "Normal",
  swatches: [
    { color: "#ff8080", text: "+X" },
    { color: "#80ff80", text: "+Y" },
    { color: "#8080ff", text: "+Z" },
    { color: UNDEFINED_COLOR, text: "Undefined" },
  ],
};

export function coloringChoices(clouds: readonly Cloud[], hasModel: boolean): ColoringChoice[] {
  const fields = clouds
    .flatMap((cloud) => cloud.fields)
    .filter(({ name }) => !/^rgba?$/i.test(name))
    .flatMap(({ name, width }) =>
      Array.from({ length: width }, (_, i) => [`field ${i} ${name}`, width > 1 ? `${name}[${i}]` : name] as const),
    );
  return [
    { id: "single", label: "Single colour" },
    { id: "height", label: "Height" },
    { id: "rgb", label: "RGB", missing: clouds.some((cloud) => rgbReader(cloud)) ? undefined : "not in the file" },
    { id: "normal", label: "Normal" },
    { id: "word", label: "Visual word", missing: hasModel ? undefined : "needs a model" },
    ...Array.from(new Map(fields), ([id, label]) => ({ id, label })),
  ];
}

/** The user's choice while it can be met, else the files' own colours, else one colour a cloud. */
export function resolveColoring(chosen: Coloring | null, choices: readonly ColoringChoice[]): ColoringChoice {
  const available = (wanted: Coloring | null): ColoringChoice | undefined =>
    choices.find(({ id, missing }) => id === wanted && !missing);
  return available(chosen) ?? available("rgb") ?? choices[0];
}

export function paintClouds({ id, label }: ColoringChoice, clouds: readonly Paintable[], up: UpDirection): Painting {
  switch (id) {
    case "single":
      return { paints: [] };
    case "rgb":
      return { paints: clouds.map((source) => paintOnce(source, id, rgbReader(source.cloud))) };
    case "normal":
      return { paints: clouds.map((source) => paintOnce(source, id, normalColors(source))), legend: NORMAL_LEGEND };
    case "height":
      return paintValues(`Height (${up})`, clouds, ({ cloud }) => heightReader(cloud, UP_DIRECTIONS[up].up));
    case "word":
      return paintValues(label, clouds, ({ keypoints }) => keypoints && wordReader(keypoints), 0);
    default:
      return paintValues(label, clouds, ({ cloud }) => {
        const [, component, ...name] = id.split(" ");
        const field = findField(cloud, name.join(" ").toLowerCase());
        const offset = Number(component);
        return field && offset < field.width ? (i) => Number(field.values[i * field.width + offset]) : undefined;
      });
  }
}

/** Evenly spaced colours of a ramp that takes fractions from 0 to 1. */
export function sampleRamp(ramp: (fraction: number) => string, steps = 12): string[] {
  return Array.from({ length: steps }, (_, step) => ramp(step / (steps - 1)));
}

/** Starts above the darkest purple, which a dark background would swallow. */
export const valueRamp = (fraction: number): string => interpolateViridis(0.12 + 0.88 * fraction);

/** Paints a number of each point on one ramp for all clouds. */
function paintValues(
  title: string,
  clouds: readonly Paintable[],
  readerOf: (source: Paintable) => Reader | undefined,
  outlierShare = OUTLIER_SHARE,
): Painting {
  const readers = clouds.map(readerOf);
  const sample = clouds.flatMap(({ cloud: { count } }, index) => {
    const read = readers[index];
    return read ? Array.from(spreadIndices(count, Math.ceil(RANGE_SAMPLE / clouds.length)), read) : [];
  });
  const finite = sample.filter(Number.isFinite);
  if (finite.length === 0) return { paints: [] };
  const bulk = bulkRange(finite, outlierShare);
  // Where nearly all values are equal, the few others are what there is to see.
  const [low, high] = bulk[0] < bulk[1] ? bulk : bulkRange(finite, 0);

  const ramp = sampleRamp(valueRamp, RAMP_STEPS).map((hex) => packHex(hex));
  const undefinedColor = packHex(UNDEFINED_COLOR);
  const scale = (RAMP_STEPS - 1) / (high - low || 1);
  const colorOf = (value: number): number =>
    Number.isNaN(value)
      ? undefinedColor
      : ramp[Math.round(Math.min(RAMP_STEPS - 1, Math.max(0, (value - low) * scale)))];
  const format = (value: number): string =>
    Number.isInteger(value) ? formatNumber(value) : formatCoordinate(value, 10 * (high - low));
  return {
    paints: readers.map((read, i) =>
      paintOnce(clouds[i], `${title} ${low} ${high}`, read && ((at) => colorOf(read(at)))),
    ),
    legend: { title, ramp: sampleRamp(valueRamp), low: format(low), high: format(high) },
  };
}

const lastPaint = new WeakMap<Cloud, Paintable & { key: string; paint: Painter }>();

/** Returns the same painter as last time if it can, which spares both a pass over the points and an upload. */
function paintOnce(source: Paintable, key: string, paint: Painter | undefined): Painter | undefined {
  if (!paint) return undefined;
  const last = lastPaint.get(source.cloud);
  if (last?.key === key && last.normals === source.normals && last.keypoints === source.keypoints) return last.paint;
  lastPaint.set(source.cloud, { ...source, key, paint });
  return paint;
}

function heightReader({ positions, origin }: Cloud, up: Vec3): Reader {
  const axis = up.findIndex((component) => component !== 0);
  return (index) => up[axis] * (origin[axis] + positions[3 * index + axis]);
}

function wordReader({ words, keypointOfPoint }: SceneKeypoints): Reader {
  return (index) => {
    const word = words[keypointOfPoint[index]];
    return word < 0 ? Number.NaN : word;
  };
}

function normalColors({ cloud, normals }: Paintable): Reader | undefined {
  const read = normalReader(cloud, normals);
  const undefinedColor = packHex(UNDEFINED_COLOR);
  const channel = (component: number): number => Math.round(127.5 * (1 + Math.max(-1, Math.min(1, component))));
  return (
    read &&
    ((index) =>
      Number.isNaN(read(index, 0))
        ? undefinedColor
        : packColor(channel(read(index, 0)), channel(read(index, 1)), channel(read(index, 2))))
  );
}
