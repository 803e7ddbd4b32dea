import type { Cloud } from "../src/core/cloud/cloud.ts";
import { type Pose, transformCloud } from "../src/core/cloud/pose.ts";
import { invert } from "../src/core/cloud/rigid.ts";
import { indicesWhere, keepPoints } from "../src/core/cloud/subset.ts";
import { createRandom } from "../src/core/random.ts";
import { addNoise, randomPose } from "../src/core/synthetic/perturb.ts";

export interface RigidObject {
  readonly className: string;
  readonly cloud: Cloud;
  /** A scan that holds it, and its pose there. */
  readonly sceneFile: string;
  readonly sceneFromTraining: Pose;
}

export const SCANS_WITHOUT_THEM = ["scans/office1.pcd", "scans/table_scene_mug_stereo_textured.pcd"];

/** From Open3D's RANSAC and ICP. */
const RS1_FROM_CHEF = [
  [0.04, -0.9908, -0.1293, -0.1362],
  [-0.9991, -0.0418, 0.0113, 0.0569],
  [-0.0166, 0.1287, -0.9915, 0.0792],
  [0, 0, 0, 1],
];

/** PCL's carton and figurine. The carton's points are its scene's own, so half are taken, shaken by 1 mm and moved. */
export async function loadRigidObjects(load: (file: string) => Promise<Cloud>, seed: number): Promise<RigidObject[]> {
  const random = createRandom(seed);
  const milk = await load("scans/milk.pcd");
  const half = keepPoints(
    milk,
    indicesWhere(milk.count, () => random() < 0.5),
  );
  const trainingFromScene = randomPose(random, 1);
  return [
    {
      className: "milk",
      cloud: transformCloud(addNoise(half, 0.001, random), trainingFromScene),
      sceneFile: "scans/milk_cartoon_all_small_clorox.pcd",
      sceneFromTraining: invert(trainingFromScene),
    },
    {
      className: "chef",
      cloud: await load("scans/chef.pcd"),
      sceneFile: "scans/rs1.pcd",
      sceneFromTraining: RS1_FROM_CHEF,
    },
  ];
}
