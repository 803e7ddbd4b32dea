import { gatherRows, groupByKey, membersOf, spreadIndices } from "../../../core/arrays.ts";
import { type Cloud, subtract, type Vec3 } from "../../../core/cloud/cloud.ts";
import { flowGroups } from "./flow.ts";
import { measureOnStage, pointOnStage, type Stage, type Standing } from "./stage.ts";

/** At most, of all the objects together. An object that is shown alone has all its points. */
const DRAWN_POINTS = 300_000;
const MEASURED_POINTS = 200;

interface Sample {
  readonly stage: Stage;
  /** Indices into the cloud. */
  readonly points: Uint32Array;
  readonly positions: Float32Array;
  readonly box: Standing;
}

export interface Arrangement {
  readonly positions: Float32Array;
  /** Of each drawn point: its object, and its index there. */
  readonly objectOfPoint: Uint32Array;
  readonly indexOfPoint: Uint32Array;
  /** Where each object's origin has gone. */
  readonly origins: readonly Vec3[];
  readonly captions: readonly { readonly group: number; readonly count: number; readonly position: Vec3 }[];
  readonly radius: number;
}

const lastSample = new WeakMap<Float32Array, Sample>();

/** The limit is a power of two, so that a cloud more or less seldom has all the others sampled again. */
export function sampleObjects(clouds: readonly Cloud[], stage: Stage): Sample[] {
  const limit = 2 ** Math.max(2, Math.floor(Math.log2(DRAWN_POINTS / clouds.length)));
  return clouds.map((cloud) => {
    const last = lastSample.get(cloud.positions);
    if (last?.stage === stage && last.points.length === Math.min(limit, cloud.count)) return last;
    const points = spreadIndices(cloud.count, limit);
    const positions = gatherRows(cloud.positions, 3, points);
    const sample = { stage, points, positions, box: measureOnStage(positions, stage, MEASURED_POINTS, "object") };
    lastSample.set(cloud.positions, sample);
    return sample;
  });
}

/** A block for each group, which are numbered from 0. */
export function arrange(samples: readonly Sample[], groupOf: readonly number[], stage: Stage): Arrangement {
  const groupCount = groupOf.reduce((most, group) => Math.max(most, group + 1), 0);
  const grouping = groupByKey(groupOf, groupCount);
  const groups = Array.from({ length: groupCount }, (_, group) => ({
    group,
    // Lines of like height waste least room.
    objects: [...membersOf(grouping, group)].sort((a, b) => samples[b].box.height - samples[a].box.height),
  })).filter(({ objects }) => objects.length > 0);
  const layout = flowGroups(groups.map(({ objects }) => objects.map((object) => samples[object].box)));

  const total = samples.reduce((sum, { points }) => sum + points.length, 0);
  const [objectOfPoint, indexOfPoint] = [new Uint32Array(total), new Uint32Array(total)];
  const positions = new Float32Array(3 * total);
  const origins = new Array<Vec3>(samples.length);
  let start = 0;
  for (const [index, { objects }] of groups.entries()) {
    for (const [member, object] of objects.entries()) {
      const sample = samples[object];
      origins[object] = subtract(pointOnStage(stage, layout.groups[index].feet[member]), sample.box.foot);
      copyShifted(sample.positions, origins[object], positions.subarray(3 * start));
      objectOfPoint.fill(object, start, start + sample.points.length);
      indexOfPoint.set(sample.points, start);
      start += sample.points.length;
    }
  }
  const captions = groups.map(({ group, objects }, index) => ({
    group,
    count: objects.length,
    position: pointOnStage(stage, layout.groups[index].caption),
  }));
  return { positions, objectOfPoint, indexOfPoint, origins, captions, radius: Math.hypot(layout.width, layout.height) };
}

function copyShifted(from: Float32Array, [x, y, z]: Vec3, to: Float32Array): void {
  for (let at = 0; at < from.length; at += 3) {
    to[at] = from[at] + x;
    to[at + 1] = from[at + 1] + y;
    to[at + 2] = from[at + 2] + z;
  }
}
