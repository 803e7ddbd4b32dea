import { gatherRows, groupByKey, membersOf, quantile, spreadIndices } from "../arrays.ts";
import { requireAnalysable } from "../cloud/checks.ts";
import {
  AXES,
  add,
  type Cloud,
  centroidOf,
  cross,
  dot,
  normalized,
  squaredDistanceTo,
  type Vec3,
} from "../cloud/cloud.ts";
import { type Context, stage } from "../context.ts";
import { InputError } from "../errors.ts";
import { type Segmentation, segmentScene } from "../segmentation/segment.ts";
import { counted } from "../text.ts";
import type { SegmentPoints } from "./describe.ts";
import type { DiscoveryOptions, Segment } from "./types.ts";

export const LEAST_POINTS = 4;
export const MOST_SEGMENTS = 50_000;
const LABEL_FIELD = /^(scalar_)?(labels?|class|classification|category|semantic(_?label)?)$/i;
const SAMPLED_POINTS = 1024;

export interface CutScan extends Pick<Segmentation, "segmentOfPoint" | "count" | "up"> {
  readonly settings?: Segmentation["settings"];
}

export interface Cuttings {
  /** Their segments are numbered through all the scans. */
  readonly scans: readonly CutScan[];
  readonly segments: readonly Omit<Segment, "outline">[];
  /** For each segment, the indices of its points in its scan. */
  readonly members: readonly Uint32Array[];
  readonly points: SegmentPoints;
}

/** A given axis holds, and the ground only says which of its ends is up. */
async function cutScan(cloud: Cloud, options: DiscoveryOptions, context: Context): Promise<CutScan> {
  requireAnalysable(cloud, LEAST_POINTS);
  const axis = options.up === "none" ? undefined : options.up;
  const { backgroundDistance, gap } = options;
  const cut = options.segmented
    ? { segmentOfPoint: new Int32Array(cloud.count), count: 1, up: null }
    : await segmentScene(cloud, { up: axis, backgroundDistance, gap }, context);
  if (!axis) return cut;
  const sign = Math.sign(cut.up?.[AXES.indexOf(axis)] ?? 1) || 1;
  const [x, y, z] = AXES.map((name) => (name === axis ? sign : 0));
  return { ...cut, up: [x, y, z] };
}

/** Finds the objects of all scans, and stands each upright about its own centre. */
export async function cutOut(clouds: readonly Cloud[], options: DiscoveryOptions, context: Context): Promise<Cuttings> {
  const scans: CutScan[] = [];
  const owners: { scan: number; members: Uint32Array }[] = [];
  for (const [scan, cloud] of clouds.entries()) {
    const cut = await cutScan(cloud, options, stage(context, "", scan / clouds.length, (scan + 1) / clouds.length));
    const first = owners.length;
    if (first + cut.count > MOST_SEGMENTS) {
      throw new InputError(
        `There are more than ${counted(MOST_SEGMENTS, "object")}, which is the limit. Use fewer scans.`,
      );
    }
    const groups = groupByKey(cut.segmentOfPoint, cut.count);
    for (let segment = 0; segment < cut.count; segment++) {
      const members = membersOf(groups, segment);
      owners.push({ scan, members });
      for (let member = 0; member < members.length; member++) cut.segmentOfPoint[members[member]] = first + segment;
    }
    scans.push(cut);
  }

  const starts = new Uint32Array(owners.length + 1);
  for (const [segment, { members }] of owners.entries()) starts[segment + 1] = starts[segment] + members.length;
  const positions = new Float32Array(3 * starts[owners.length]);
  const segments = owners.map(({ scan, members }, segment) => {
    const cloud = clouds[scan];
    const own = gatherRows(cloud.positions, 3, members);
    const center = centroidOf(own);
    standUpright(own, center, scans[scan].up ?? [0, 0, 1], positions.subarray(3 * starts[segment]));
    const size = diameterAbout(center, own);
    return {
      scan,
      points: members.length,
      center: add(cloud.origin, center),
      size,
      labels: readLabels(cloud, members),
    };
  });
  const sizes = Float32Array.from(segments, ({ size }) => size);
  return { scans, segments, members: owners.map(({ members }) => members), points: { positions, starts, sizes } };
}

function standUpright(points: Float32Array, center: Vec3, up: Vec3, turned: Float32Array): void {
  const sideways = cross(Math.abs(up[1]) < 0.9 ? [0, 1, 0] : [0, 0, 1], up);
  const right = normalized(sideways);
  for (const [axis, direction] of [right, cross(up, right), up].entries()) {
    const [x, y, z] = direction;
    const offset = dot(direction, center);
    for (let at = 0; at < points.length; at += 3) {
      turned[at + axis] = x * points[at] + y * points[at + 1] + z * points[at + 2] - offset;
    }
  }
}

/** Of the ball that holds 98% of the points. Never zero, as lengths are divided by it. */
function diameterAbout(center: Vec3, points: Float32Array): number {
  const squared = Float64Array.from(spreadIndices(points.length / 3, SAMPLED_POINTS), (point) =>
    squaredDistanceTo(points, point, center),
  );
  return 2 * Math.sqrt(quantile(squared, 0.98)) || 1e-12;
}

function readLabels({ fields }: Cloud, members: Uint32Array): Record<string, number> {
  const labelFields = fields.filter(({ name, width }) => width === 1 && LABEL_FIELD.test(name));
  return Object.fromEntries(
    labelFields.map(({ name, values }) => {
      const counts = new Map<number, number>();
      for (const member of spreadIndices(members.length, SAMPLED_POINTS)) {
        const value = Number(values[members[member]]);
        counts.set(value, (counts.get(value) ?? 0) + 1);
      }
      return [name, [...counts].reduce((most, entry) => (entry[1] > most[1] ? entry : most))[0]];
    }),
  );
}
