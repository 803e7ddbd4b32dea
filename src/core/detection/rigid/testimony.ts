import type { Pose } from "../../cloud/pose.ts";
import { invert } from "../../cloud/rigid.ts";
import { measureContact } from "../../registration/contact.ts";
import type { Surface } from "../../registration/surface.ts";
import { NearestSearch } from "../../spatial/nearest.ts";
import { LEAST_ONE_SIDEDNESS } from "../views/visibility.ts";

/** What a scene says for and against a posed shape. */
export interface Testimony {
  /** How much of the shape lies on the scene, over the most that one view can show of it. */
  readonly share: number;
  /** What poses are ranked by. */
  readonly merit: number;
  /** Whether the shape is itself one scan, firmly placed: the object may then show more than the shape has. */
  readonly mayLeaveOut: boolean;
  readonly holds: boolean;
}

export const ON_SHAPE_IN_VOXELS = 1.2;
const BESIDE_SHAPE_IN_VOXELS = 3;
const CONTACT_POINTS = 600;

/** A fit that is no firmer than this, such as one face of a box on a book, could be chance and must show more. */
const LEAST_FIRMNESS = 0.015;
/** The scene may go on beyond the rim of a shape that is itself one scan. Around a whole one, only neighbours do. */
const MOST_SPILL_OF_WHOLE = 0.1;
const MOST_SPILL_OF_SCAN = 0.25;
/** A pose holds by any one of these. The last is for thin parts, whose normals differ when one side is missing. */
const PROOFS = [
  { needsFirmness: true, share: 0.3, agreement: 0.78, spill: Infinity },
  { needsFirmness: false, share: 0.65, agreement: 0.87, spill: Infinity },
  { needsFirmness: true, share: 0.55, agreement: 0.5, spill: 0.025 },
];

/** The scene's points that lie beside the shape, over those on it. A larger thing, or a bent limb, spills over. */
function measureSpill(shape: Surface, scene: Surface, sceneFromShape: Pose): number {
  const search = new NearestSearch(shape.tree, scene.points);
  search.find(invert(sceneFromShape), BESIDE_SHAPE_IN_VOXELS * shape.voxel);
  const on = search.squaredDistances.filter((squared) => squared < (ON_SHAPE_IN_VOXELS * shape.voxel) ** 2).length;
  return (search.slots.filter((slot) => slot >= 0).length - on) / on;
}

export function testify(
  { surface, oneSidedness }: { surface: Surface; oneSidedness: number },
  scene: Surface,
  sceneFromShape: Pose,
): Testimony {
  const { shared, agreement, firmness } = measureContact(
    { source: surface, target: scene },
    sceneFromShape,
    CONTACT_POINTS,
  );
  const share = (shared * Math.min(1, scene.tree.count / surface.tree.count)) / oneSidedness;
  const isFirm = firmness > LEAST_FIRMNESS;
  const isScan = oneSidedness > LEAST_ONE_SIDEDNESS;
  const spill = measureSpill(surface, scene, sceneFromShape);
  const isProved = PROOFS.some(
    (proof) =>
      (isFirm || !proof.needsFirmness) && share > proof.share && agreement > proof.agreement && spill < proof.spill,
  );
  return {
    share,
    merit: share * agreement ** 3,
    mayLeaveOut: isFirm && isScan,
    holds: isProved && spill < (isScan ? MOST_SPILL_OF_SCAN : MOST_SPILL_OF_WHOLE),
  };
}
