import { concatenate, gatherRows } from "../../arrays.ts";
import type { Cloud } from "../../cloud/cloud.ts";
import { indicesWhere } from "../../cloud/subset.ts";
import { DESCRIPTOR_LENGTH } from "../descriptor.ts";
import { chooseKeypoints } from "../keypoints.ts";
import type { Verdicts } from "../verification.ts";
import type { Features, PrismSettings } from "./model.ts";

/** The results of a scene's pieces as one. `members` are each piece's points, and all other points count as ground. */
export function joinPieces(
  scene: Cloud,
  { voxel, zeroScore }: PrismSettings,
  parts: readonly Verdicts[],
  members: readonly Uint32Array[],
): Verdicts {
  const firsts = [0];
  for (const { keypoints } of parts) firsts.push(firsts[firsts.length - 1] + keypoints.count);
  const described = firsts[parts.length];
  const moved = (keypoints: Uint32Array, part: number): Uint32Array => keypoints.map((own) => own + firsts[part]);

  const keypointOfPoint = new Uint32Array(scene.count).fill(described);
  for (const [part, points] of members.entries())
    moved(parts[part].keypoints.keypointOfPoint, part).forEach((keypoint, rank) => {
      keypointOfPoint[points[rank]] = keypoint;
    });
  const rest = indicesWhere(scene.count, (point) => keypointOfPoint[point] === described);
  const ground = chooseKeypoints(
    { name: scene.name, positions: gatherRows(scene.positions, 3, rest) },
    voxel,
    [0, 0, 0],
  );
  for (let rank = 0; rank < rest.length; rank++) keypointOfPoint[rest[rank]] += ground.cellOfPoint[rank];

  const floats = (pick: (part: Verdicts) => Float32Array | undefined): Float32Array =>
    concatenate([new Float32Array(0), ...parts.flatMap((part) => pick(part) ?? [])]);
  const positions = floats(({ keypoints }) => keypoints.positions);
  const words = concatenate([...parts.map(({ keypoints }) => keypoints.words), new Int32Array(ground.count).fill(-1)]);
  const weights = floats(({ votes }) => votes.weights);
  // The score of one scale can be shown.
  const scale = parts[0]?.features?.scale ?? 1;
  const features: Features = {
    positions,
    frames: floats((part) => part.features?.frames),
    words: words.slice(0, described),
    masses: floats((part) => part.features?.masses.map((mass) => (part.features?.scale === scale ? mass : 0))),
    scale,
    zeroScore,
  };
  return {
    keypoints: {
      count: described + ground.count,
      onGround: ground.count,
      positions: concatenate([positions, ground.centroids]),
      descriptors: concatenate([
        ...parts.map(({ keypoints }) => keypoints.descriptors),
        new Uint8Array(ground.count * DESCRIPTOR_LENGTH),
      ]),
      words,
      keypointOfPoint,
    },
    votes: {
      count: weights.length,
      positions: floats(({ votes }) => votes.positions),
      weights,
      strengths: floats(({ votes }) => votes.strengths),
      classes: concatenate([new Uint16Array(0), ...parts.map(({ votes }) => votes.classes)]),
      keypoints: concatenate([new Uint32Array(0), ...parts.map(({ votes }, part) => moved(votes.keypoints, part))]),
    },
    ...(described > 0 && { features }),
    hypotheses: parts.flatMap(({ hypotheses }, part) =>
      hypotheses.map((own) => ({ ...own, voters: moved(own.voters, part), region: moved(own.region, part) })),
    ),
  };
}
