import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { concatenate, quantile } from "../../arrays.ts";
import { type Cloud, subtract } from "../../cloud/cloud.ts";
import { movePositions } from "../../cloud/pose.ts";
import { compose, IDENTITY, invert, translation } from "../../cloud/rigid.ts";
import type { Context } from "../../context.ts";
import { type Arrays, chooseDevice } from "../../neural/device.ts";
import type { DeviceChoice } from "../../neural/names.ts";
import { shippedWeights } from "../../neural/shipped.ts";
import type { Tensor } from "../../neural/tensors.ts";
import { NearestSearch } from "../../spatial/nearest.ts";
import { buildTree } from "../../spatial/tree.ts";
import { createScan } from "../scan.ts";
import { ScanPair } from "../scan-pair.ts";
import type { MatchExplanation, RegistrationInput } from "../types.ts";
import { embedPair, matchingOf } from "./dcp/align.ts";
import { compareSides, describePoints, softMatches } from "./dcp/pointer.ts";
import { runBlindRound } from "./dcp/rounds.ts";
import { frameScans, requireDcp } from "./method.ts";
import { TYPICAL_RADIUS } from "./sampling.ts";

/** What DCP sees in two clouds before it knows their pose. */
export async function explainMatches(
  { initial = IDENTITY, weights: given, ...clouds }: RegistrationInput,
  { method, device }: { readonly method: "dcp-v1" | "dcp-v2"; readonly device: DeviceChoice },
  context: Context,
): Promise<MatchExplanation> {
  const weights = requireDcp(method, given ?? (await shippedWeights(method)));
  await chooseDevice(device);
  const pair = new ScanPair(createScan(clouds.source), createScan(clouds.target));
  const framed = await frameScans(pair, pair.toLocalPose(initial), TYPICAL_RADIUS, context);
  const isInvariant = weights.config.inputs === "invariant";
  const embedded = await embedPair(
    weights,
    framed,
    "explanation",
    (arrays, embedding): Arrays =>
      isInvariant
        ? { features: describePoints(arrays, embedding.ref), ...compareSides(arrays, embedding) }
        : { features: embedding.ref, matches: softMatches(embedding) },
  );
  const count = embedded.source.length / 3;
  const matches = isInvariant
    ? (await runBlindRound(matchingOf(weights, embedded))).matches
    : embedded.output.matches.values;
  const colours = principalColours(embedded.output.features);
  const [source, target] = (["source", "target"] as const).map((side, index) => {
    const aboutOrigin = translation(subtract(pair[side].center, clouds[side].origin));
    const keypoints = movePositions(embedded[side], compose(aboutOrigin, invert(framed.frames[side])));
    return {
      keypoints,
      colours: colours.slice(3 * count * index, 3 * count * (index + 1)),
      nearestKeypoints: findNearestKeypoints(clouds[side], keypoints),
    };
  });
  return { source, target, matches: normaliseRows(matches, count) };
}

function normaliseRows(values: Float32Array, width: number): Float32Array {
  const rows = Array.from({ length: values.length / width }, (_, row) =>
    values.subarray(row * width, (row + 1) * width),
  );
  return concatenate(
    rows.map((row) => {
      const total = row.reduce((sum, value) => sum + value) || 1;
      return row.map((value) => value / total);
    }),
  );
}

/** The three directions in which both clouds' features vary most, each spread over 0 to 1. */
function principalColours({ shape, values }: Tensor): Float32Array {
  const width = shape[2];
  const features = Matrix.from1DArray(values.length / width, width, values).center("column");
  const { eigenvectorMatrix } = new EigenvalueDecomposition(features.transpose().mmul(features), {
    assumeSymmetric: true,
  });
  const colours = new Float32Array(3 * features.rows);
  for (let channel = 0; channel < Math.min(3, width); channel++) {
    const along = features.mmul(eigenvectorMatrix.getColumnVector(width - 1 - channel)).getColumn(0);
    const [low, high] = [0.02, 0.98].map((fraction) => quantile(along, fraction));
    for (const [row, value] of along.entries()) {
      colours[3 * row + channel] = Math.min(1, Math.max(0, (value - low) / (high - low || 1)));
    }
  }
  return colours;
}

const POINTS_PER_SEARCH = 1 << 16;

function findNearestKeypoints({ positions, count }: Cloud, keypoints: Float32Array): Uint16Array {
  const tree = buildTree(keypoints);
  const search = new NearestSearch(tree, positions.subarray(0, 3 * POINTS_PER_SEARCH));
  const nearest = new Uint16Array(count);
  for (let first = 0; first < count; first += POINTS_PER_SEARCH) {
    const end = Math.min(count, first + POINTS_PER_SEARCH);
    search.replaceQueries(positions.subarray(3 * first, 3 * end));
    search.find(IDENTITY, Infinity);
    for (let point = first; point < end; point++) nearest[point] = tree.order[search.slots[point - first]];
  }
  return nearest;
}
