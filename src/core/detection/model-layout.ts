// What a model file holds: the schema of each version's header, and the order of its arrays.
import * as z from "zod";
import type { NumberArray } from "../arrays.ts";
import { FPFH_LENGTH } from "../features/fpfh.ts";
import { DESCRIPTOR_LENGTH } from "./descriptor.ts";
import { buildInstances, INSTANCE_WIDTHS } from "./instances.ts";
import { emptyPrismModel, PRISM_SETTINGS, prismTables } from "./prism/tables.ts";
import { MOST_SHAPE_POINTS, MOST_SHAPES } from "./shapes.ts";
import { MOST_CLASSES, MOST_WORDS } from "./train.ts";
import {
  type Codebook,
  isPclModel,
  isPrismModel,
  type Model,
  type PclModel,
  type TrainedModel,
  type TrainingShape,
  type ViewCodebook,
} from "./types.ts";
import { CODE_LENGTH, PROJECTION_WIDTH } from "./views/metric.ts";

/** Each kind of model is written in the oldest version of the format that holds it. */
const VERSIONS = { votesAlone: 1, pcl: 2, withShapes: 3, prismWithViews: 4 };
export const LATEST_VERSION = Math.max(...Object.values(VERSIONS));
export const MOST_INSTANCES = 5_000_000;

const length = z.number().positive();
const commonSettings = z.strictObject({
  voxel: length,
  normalRadius: length,
  featureRadius: length,
  words: z.int().min(1).max(MOST_WORDS),
});
const commonClass = z.strictObject({ name: z.string(), size: length });
const instanceCount = z.int().min(1).max(MOST_INSTANCES);

const codebookHeader = z.strictObject({
  settings: commonSettings.extend({ method: z.literal("ism"), up: z.enum(["x", "y", "z"]).nullable(), seed: z.int() }),
  classes: z
    .array(commonClass.extend({ examples: z.int().min(1), roughness: z.number().min(0) }))
    .min(1)
    .max(MOST_CLASSES),
  instances: instanceCount,
});

const viewsHeader = codebookHeader.extend({
  plainCodes: z.int().min(0).max(MOST_INSTANCES),
  oneSidedness: z.number().min(0).max(1),
});

const shapesHeader = z
  .array(
    z.strictObject({
      name: z.string(),
      example: z.int().min(0),
      classIndex: z.int().min(0),
      center: z.tuple([z.number(), z.number(), z.number()]),
      radius: length,
      points: z.int().min(1).max(MOST_SHAPE_POINTS),
    }),
  )
  .max(MOST_SHAPES + MOST_CLASSES);

const ismHeader = codebookHeader.extend({ views: viewsHeader.optional(), shapes: shapesHeader });

const prismHeader = z.strictObject({
  settings: codebookHeader.shape.settings.extend(PRISM_SETTINGS),
  classes: codebookHeader.shape.classes,
  views: viewsHeader.optional(),
  shapes: shapesHeader,
});

const pclHeader = z.strictObject({
  settings: commonSettings.extend({ method: z.literal("pcl") }),
  classes: z
    .array(commonClass.extend({ sigma: length }))
    .min(1)
    .max(MOST_CLASSES),
  instances: instanceCount,
});

const INSTANCE_TYPES = {
  descriptors: Uint8Array,
  directions: Float32Array,
  positions: Float32Array,
  areas: Float32Array,
  classes: Uint16Array,
  examples: Uint32Array,
};

function voteTables(book: Codebook | PclModel): NumberArray[] {
  return [book.vocabulary, book.wordStarts, book.statisticalWeights, book.learnedWeights];
}

function codebookTables(book: Codebook): NumberArray[] {
  const { descriptors, directions, positions, areas, classes, examples } = book.instances;
  return [...voteTables(book), descriptors, directions, positions, areas, classes, examples];
}

/** A model's arrays in the order of the file. They are little-endian, as on every machine that runs WebAssembly. */
export function tablesOf(model: Model): NumberArray[] {
  if (isPclModel(model)) return [...voteTables(model), model.instances.directions, model.instances.classes];
  const shapes = model.shapes?.map(({ points }) => points) ?? [];
  const { views } = model;
  const ofViews = views ? [...codebookTables(views), views.projection, views.plainCodes, views.plainStarts] : [];
  return [...(isPrismModel(model) ? prismTables(model) : codebookTables(model)), ...ofViews, ...shapes];
}

export function headerOf(model: Model): { version: number; header: object } {
  const counted = ({ settings, classes, learnedWeights }: Codebook | PclModel): object => ({
    settings,
    classes,
    instances: learnedWeights.length,
  });
  if (isPclModel(model)) return { version: VERSIONS.pcl, header: counted(model) };
  const shapes = model.shapes?.map((shape) => ({ ...shape, points: shape.points.length / 3 })) ?? [];
  const views = model.views && {
    ...counted(model.views),
    plainCodes: model.views.plainCodes.length / CODE_LENGTH,
    oneSidedness: model.views.oneSidedness,
  };
  if (isPrismModel(model)) {
    const version = views ? VERSIONS.prismWithViews : VERSIONS.withShapes;
    return { version, header: { settings: model.settings, classes: model.classes, views, shapes } };
  }
  if (!model.shapes && !views) return { version: VERSIONS.votesAlone, header: counted(model) };
  return { version: VERSIONS.withShapes, header: { ...counted(model), views, shapes } };
}

function emptyTables(
  classes: number,
  words: number,
  instances: number,
): Pick<PclModel, "wordStarts" | "statisticalWeights" | "learnedWeights"> {
  return {
    wordStarts: new Uint32Array(words + 1),
    statisticalWeights: new Float32Array(classes * words),
    learnedWeights: new Float32Array(instances),
  };
}

function emptyCodebook({ settings, classes, instances }: z.output<typeof codebookHeader>, width: number): Codebook {
  const widths = { ...INSTANCE_WIDTHS, descriptors: width };
  return {
    settings,
    classes,
    vocabulary: new Uint8Array(settings.words * width),
    ...emptyTables(classes.length, settings.words, instances),
    instances: buildInstances((key) => new INSTANCE_TYPES[key](instances * widths[key])),
  };
}

function emptyViews(header: z.output<typeof viewsHeader>): ViewCodebook {
  return {
    ...emptyCodebook(header, CODE_LENGTH),
    projection: new Float32Array(CODE_LENGTH * PROJECTION_WIDTH),
    plainCodes: new Uint8Array(CODE_LENGTH * header.plainCodes),
    plainStarts: new Uint32Array(header.settings.words + 1),
    oneSidedness: header.oneSidedness,
  };
}

function emptyShapes(shapes: z.output<typeof shapesHeader>): TrainingShape[] {
  return shapes.map((shape) => ({ ...shape, points: new Float32Array(3 * shape.points) }));
}

/** A model with tables of the sizes that its header states. Throws when the header is not one of that version. */
export function emptyModel(version: number, header: unknown): Model {
  if (version === VERSIONS.votesAlone) return emptyCodebook(codebookHeader.parse(header), DESCRIPTOR_LENGTH);
  if (version === VERSIONS.pcl) {
    const { settings, classes, instances } = pclHeader.parse(header);
    return {
      settings,
      classes,
      vocabulary: new Float32Array(settings.words * FPFH_LENGTH),
      ...emptyTables(classes.length, settings.words, instances),
      instances: { directions: new Float32Array(3 * instances), classes: new Uint16Array(instances) },
    };
  }
  const parsed = z.union([ismHeader, prismHeader]).parse(header);
  const isIsm = "instances" in parsed;
  z.literal(!isIsm && parsed.views ? VERSIONS.prismWithViews : VERSIONS.withShapes).parse(version);
  return {
    ...(isIsm ? emptyCodebook(parsed, DESCRIPTOR_LENGTH) : emptyPrismModel(parsed)),
    ...(parsed.views && { views: emptyViews(parsed.views) }),
    shapes: emptyShapes(parsed.shapes),
  };
}

function rises(starts: Uint32Array, end: number): boolean {
  return starts.every((start, word) => (word === 0 ? start === 0 : start >= starts[word - 1])) && starts.at(-1) === end;
}

export function isConsistent(model: Model): boolean {
  const classCount = model.classes.length;
  const isSound = ({ classes, wordStarts, learnedWeights, instances }: Codebook | PclModel): boolean =>
    classes.length === classCount &&
    rises(wordStarts, learnedWeights.length) &&
    instances.classes.every((classIndex) => classIndex < classCount);
  const { views, shapes = [] }: Pick<TrainedModel, "views" | "shapes"> = isPclModel(model) ? {} : model;
  return (
    (isPrismModel(model) || isSound(model)) &&
    (!views || (isSound(views) && rises(views.plainStarts, views.plainCodes.length / CODE_LENGTH))) &&
    shapes.every(({ classIndex }) => classIndex < classCount) &&
    tablesOf(model).every((values) => !(values instanceof Float32Array) || values.every(Number.isFinite))
  );
}
