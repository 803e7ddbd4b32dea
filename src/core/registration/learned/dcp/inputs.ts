import { cross, dot, type Vec3, vectorAt } from "../../../cloud/cloud.ts";
import { rowsOf, type Tensors } from "../../../neural/tensors.ts";
import type { Sides } from "../../surface.ts";
import { pickKeypoints, rankNeighbours } from "../sampling.ts";
import { type DcpConfig, INPUT_WIDTHS } from "./config.ts";
import { alikeness, applyStretch, type Ball, measureBalls, twistOf } from "./surroundings.ts";

/** Where every point is a keypoint, the spacing still has a floor, in the network's unit. */
const LEAST_SPACING = 0.03;

/** The `embeddingInputs` of two framed clouds at so many keypoints each, and how far apart those lie. */
export function samplePair(
  config: DcpConfig,
  clouds: Sides<Float32Array>,
  count: number,
): Sides<Tensors> & { readonly spacing: number } {
  const [source, target] = [clouds.source, clouds.target].map((cloud) => pickKeypoints(cloud, count));
  return {
    source: embeddingInputs(config, clouds.source, source.points),
    target: embeddingInputs(config, clouds.target, target.points),
    spacing: Math.max(LEAST_SPACING, (source.reach + target.reach) / 2),
  };
}

/** What the embedding reads of one cloud: `keypoints` [point, 3], `points` [point, ·] and `edges` [edge, point, ·]. */
function embeddingInputs(config: DcpConfig, cloud: Float32Array, keypoints: Float32Array): Tensors {
  const count = keypoints.length / 3;
  const widths = INPUT_WIDTHS[config.inputs];
  const balls = config.inputs === "invariant" ? measureBalls(cloud, keypoints) : null;
  const points = new Float32Array(count * widths.point);
  for (let point = 0; point < count; point++) {
    points.set(balls ? pointInvariants(balls[point]) : vectorAt(keypoints, point), point * widths.point);
  }
  const inputs = { keypoints: rowsOf(keypoints, 3), points: rowsOf(points, widths.point) };
  if (config.edgeWidths.length === 0) return inputs;

  const neighbours = rankNeighbours(keypoints, config.neighbourRanks);
  const edges = new Float32Array(neighbours.length * widths.edge);
  for (let edge = 0; edge < neighbours.length; edge++) {
    const own = edge % count;
    const other = neighbours[edge];
    const from = vectorAt(keypoints, own);
    const to = vectorAt(keypoints, other);
    edges.set(balls ? edgeInvariants(from, to, balls[own], balls[other]) : [...to, ...from], edge * widths.edge);
  }
  return { ...inputs, edges: { shape: [config.neighbourRanks.length, count, widths.edge], values: edges } };
}

/** Triple products change sign in a mirror, so they tell a shape's left from its right. The root lifts small ones. */
function handedness(product: number): number {
  return (2.5 * product) / Math.sqrt(Math.abs(product) + 0.01);
}

/** Each ball's traits, and how each two balls lie to each other. */
function pointInvariants(balls: readonly Ball[]): number[] {
  const invariants: number[] = [];
  for (let index = 0; index < balls.length; index++) {
    const outer = balls[index];
    invariants.push(...outer.traits);
    for (const inner of balls.slice(0, index)) {
      const innerAlongOuter = applyStretch(inner.stretch, outer.lean);
      const outerAlongInner = applyStretch(outer.stretch, inner.lean);
      const across = cross(inner.lean, outer.lean);
      const twist = twistOf(inner.stretch, outer.stretch);
      invariants.push(
        alikeness(inner.stretch, outer.stretch) - 1,
        2.5 * dot(inner.lean, outer.lean) - 1.2,
        2 * dot(innerAlongOuter, outer.lean),
        2.5 * dot(outerAlongInner, inner.lean),
        handedness(dot(across, innerAlongOuter)),
        handedness(dot(across, outerAlongInner)),
        handedness(dot(twist, inner.lean)),
        handedness(dot(twist, outer.lean)),
      );
    }
  }
  return invariants;
}

/** How an edge lies among the balls at its two ends. */
function edgeInvariants(from: Vec3, to: Vec3, own: readonly Ball[], other: readonly Ball[]): number[] {
  const x = to[0] - from[0];
  const y = to[1] - from[1];
  const z = to[2] - from[2];
  const length = Math.sqrt(x * x + y * y + z * z) + 1e-6;
  const way: Vec3 = [x / length, y / length, z / length];
  const ownSmall = applyStretch(own[0].stretch, way);
  const otherSmall = applyStretch(other[0].stretch, way);
  const outwards = cross(way, own[3].lean);
  return [
    9 * length - 2,
    1.5 * dot(way, ownSmall),
    1.5 * dot(way, otherSmall),
    2 * dot(way, applyStretch(own[1].stretch, way)),
    2 * dot(way, applyStretch(other[1].stretch, way)),
    2 * dot(way, applyStretch(own[3].stretch, way)),
    1.5 * dot(ownSmall, otherSmall) - 0.5,
    alikeness(own[0].stretch, other[0].stretch) - 1,
    2 * dot(way, own[0].lean),
    2 * dot(way, own[1].lean),
    2 * dot(way, own[3].lean),
    2 * dot(way, other[0].lean),
    2 * dot(way, other[1].lean),
    2 * dot(own[1].lean, other[1].lean) - 0.5,
    handedness(dot(way, cross(ownSmall, otherSmall))),
    handedness(dot(outwards, own[1].lean)),
    handedness(dot(outwards, ownSmall)),
    handedness(dot(outwards, otherSmall)),
    other[0].traits[0],
    other[0].traits[1],
    other[0].traits[3],
    other[0].traits[4],
    own[0].traits[3],
    own[0].traits[4],
  ];
}
