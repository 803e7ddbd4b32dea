import * as z from "zod";
import { AXES, type Cloud } from "../core/cloud/cloud.ts";
import { decodeClasses, encodeClasses } from "../core/discovery/classes-file.ts";
import { applyClasses, discoverClasses } from "../core/discovery/discover.ts";
import { classesAsSorted, labelCloud, segmentsAsExamples } from "../core/discovery/exports.ts";
import type { Discovery, LearnedClasses } from "../core/discovery/types.ts";
import { IMAGE_KINDS, LINKAGES, MOST_NODES_A_SIDE, MOST_TOPICS } from "../core/discovery/types.ts";
import { generateDiscoveryExample } from "../core/synthetic/corpus.ts";
import { defineJob, lengthOption, seedOption } from "./job.ts";
import { segmentationOptions } from "./segmentation.ts";

const prior = z.number().min(0.001).max(100).default(0.1);

const discoverJob = defineJob({
  description: "Cut the objects out of scans and sort them into classes, with no labels",
  options: z.strictObject({
    topics: z
      .int()
      .min(1)
      .max(MOST_TOPICS)
      .optional()
      .meta({ title: "Classes", description: "How many classes to find" }),
    segmented: z
      .boolean()
      .default(false)
      .meta({ title: "Each cloud is one object", description: "Take each cloud as one object, and cut nothing out" }),
    up: z
      .enum([...AXES, "none"])
      .optional()
      .meta({
        title: "Upright along",
        description: "The axis along which objects stand, or none if they lie any way. By default the ground tells",
      }),
    method: z
      .enum(["lda", "hierarchical"])
      .default("lda")
      .meta({ title: "Method", description: "Latent Dirichlet allocation, or hierarchical clustering" }),
    linkage: z.enum(LINKAGES).default("average").meta({
      title: "Linkage",
      description: "How hierarchical clustering measures the distance between two clusters",
    }),
    preset: z.enum(["combined", "published"]).default("combined").meta({
      title: "Recipe",
      description: "combined has several supports and words for size. published is that of Endres et al.",
    }),
    descriptor: z.enum(IMAGE_KINDS).optional().meta({
      title: "Spin images",
      description: "Of point counts (spin), of normals' angles (enhanced-spin), or both",
    }),
    support: lengthOption("Support distance", "How far around a point its widest spin image reaches"),
    resolution: z
      .int()
      .min(2)
      .max(MOST_NODES_A_SIDE)
      .optional()
      .meta({ title: "Raster resolution", description: "Nodes of a spin image, from its axis outwards" }),
    levels: z.int().min(2).max(256).optional().meta({
      title: "Discretisation",
      description: "Round each node to so many values and take the whole image as a word, instead of clustering",
    }),
    alpha: prior.meta({
      title: "α",
      description: "Prior of an object's classes. The lower, the fewer classes it mixes",
    }),
    beta: prior.meta({ title: "β", description: "Prior of a class's words. The lower, the fewer words it uses" }),
    chains: z
      .int()
      .min(1)
      .max(32)
      .default(4)
      .meta({ title: "Chains", description: "Runs of the sampler. The most likely gives the result" }),
    backgroundDistance: segmentationOptions.shape.backgroundDistance,
    gap: segmentationOptions.shape.gap,
    seed: seedOption,
  }),
  /** With `classes`, they are applied, and only the options for cutting out count. */
  run: ({ clouds, classes }: { clouds: readonly Cloud[]; classes?: LearnedClasses }, options, context) =>
    classes ? applyClasses(clouds, classes, options, context) : discoverClasses(clouds, options, context),
});

const noOptions = z.strictObject({});

export const DISCOVERY_JOBS = {
  discover: discoverJob,
  saveClasses: defineJob({
    description: "Write the classes of a discovery to a file",
    options: noOptions,
    run: async (discovery: Discovery) => encodeClasses(classesAsSorted(discovery)),
  }),
  loadClasses: defineJob({
    description: "Read saved classes",
    options: noOptions,
    run: ({ name, data }: { name: string; data: Blob }) => decodeClasses(name, data),
  }),
  labelCloud: defineJob({
    description: "Add the discovered objects and classes to a scan, as fields",
    options: noOptions,
    run: async ({ cloud, scan, discovery }: { cloud: Cloud; scan: number; discovery: Discovery }) =>
      labelCloud(cloud, scan, discovery),
  }),
  packClouds: defineJob({
    description: "Put the files of several labelled clouds into one zip",
    options: noOptions,
    run: async (files: readonly { name: string; data: Blob }[]) =>
      (await import("../core/formats/write-zip.ts")).writeZip(files),
  }),
  discoveredExamples: defineJob({
    description: "Make a training example of each discovered object",
    options: noOptions,
    run: async ({ clouds, discovery }: { clouds: readonly Cloud[]; discovery: Discovery }) =>
      segmentsAsExamples(clouds, discovery),
  }),
  discoveryExample: defineJob({
    description: "Generate a scan of a room with five kinds of object",
    options: z.strictObject({ seed: seedOption }),
    run: async (_: null, { seed }) => generateDiscoveryExample(seed),
  }),
};
