import { expect, test } from "vitest";
import { dot, largestDifference, rowOf } from "../../../test/shapes.ts";
import { invertOrder, quantile } from "../arrays.ts";
import { subtract } from "../cloud/cloud.ts";
import { transformCloud, transformPoint } from "../cloud/pose.ts";
import { serialContext } from "../context.ts";
import { estimateNormals } from "../features/normals.ts";
import { createRandom } from "../random.ts";
import { randomPose } from "../synthetic/perturb.ts";
import { generateShape } from "../synthetic/shapes.ts";
import { DESCRIPTOR_LENGTH, DESCRIPTOR_SCALE } from "./descriptor.ts";
import { describeKeypoints } from "./keypoints.ts";

const horse = generateShape("horse", { seed: 1, points: 1500 });
const settings = { voxel: 0.04, normalRadius: 0.15, featureRadius: 0.35, up: null };
const describe = (cloud) => describeKeypoints(cloud.name, cloud.positions, settings, serialContext());
const axesOf = (frames, slot) => [0, 1, 2].map((axis) => rowOf(frames, 3 * slot + axis));

test("frames turn with the cloud, and descriptors do not change", async () => {
  const rotation = randomPose(createRandom(2), 0);
  const [original, turned] = [await describe(horse), await describe(transformCloud(horse, rotation))];
  const turnedSlots = invertOrder(turned.tree.order);
  const frameErrors = [];
  const descriptorErrors = [];
  original.tree.order.forEach((point, slot) => {
    if (!original.isDescribed[slot]) return;
    const expected = axesOf(original.frames, slot).flatMap((axis) => transformPoint(rotation, axis));
    frameErrors.push(largestDifference(expected, rowOf(turned.frames, turnedSlots[point], 9)));
    descriptorErrors.push(
      largestDifference(
        rowOf(original.descriptors, slot, DESCRIPTOR_LENGTH),
        rowOf(turned.descriptors, turnedSlots[point], DESCRIPTOR_LENGTH),
      ),
    );
  });
  expect(quantile(frameErrors, 0.99)).toBeLessThan(1e-3);
  expect(quantile(descriptorErrors, 0.95)).toBeLessThanOrEqual(2);
});

test("the layout and curvature histograms equal their definitions", async () => {
  const { tree, frames, descriptors } = await describe(horse);
  const { normals, areas, curvatures } = await estimateNormals(tree, settings.normalRadius, serialContext());
  const tent = (value) => Math.max(0, 1 - Math.abs(value));
  const toBytes = (bins, weight) =>
    bins.map((bin) => Math.min(255, DESCRIPTOR_SCALE * Math.sqrt((weight * bin) / bins.reduce((a, b) => a + b))));
  for (let slot = 0; slot < tree.count; slot += 101) {
    const axes = axesOf(frames, slot);
    let layout = Array(81).fill(0);
    let curvature = Array(6).fill(0);
    for (let other = 0; other < tree.count; other++) {
      const position = axes.map(
        (axis) => dot(axis, subtract(rowOf(tree.points, other), rowOf(tree.points, slot))) / settings.featureRadius,
      );
      const weight = areas[other] * (1 - dot(position, position));
      if (weight <= 0 || Number.isNaN(curvatures[other])) continue;
      layout = layout.map((sum, bin) => {
        const node = [3, 9, 27].map((stride) => (Math.floor(bin / stride) % 3) - 1);
        const share = node.reduce((product, at, axis) => product * tent(position[axis] - at), weight);
        return sum + share * dot(axes[bin % 3], rowOf(normals, other)) ** 2;
      });
      curvature = curvature.map((sum, bin) => sum + weight * tent(15 * curvatures[other] - bin));
    }
    const expected = [...toBytes(layout, 0.7), ...toBytes(curvature, 0.2)];
    expect(largestDifference(expected, rowOf(descriptors, slot, DESCRIPTOR_LENGTH).slice(33))).toBeLessThan(0.6);
  }
});

test("links lead to the four nearest neighbours and the farthest", async () => {
  const { tree, links } = await describe(horse);
  for (let slot = 0; slot < tree.count; slot += 37) {
    const away = (other) => Math.hypot(...subtract(rowOf(tree.points, other), rowOf(tree.points, slot)));
    const others = [...tree.order.keys()]
      .filter((other) => other !== slot && away(other) < settings.normalRadius)
      .sort((a, b) => away(a) - away(b));
    expect(rowOf(links, slot, 5)).toEqual([0, 1, 2, 3, others.length - 1].map((rank) => others[rank] ?? slot));
  }
});
