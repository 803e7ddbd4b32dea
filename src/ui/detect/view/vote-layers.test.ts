import { expect, test } from "vitest";
import { overviewOfVotes } from "../../../core/detection/vote-overview.ts";
import { markedPeaks } from "../peaks.ts";
import {
  countByStrength,
  keypointVoteLayers,
  signedVoteDots,
  voteDots,
  voterLayers,
  votesOfKeypoint,
} from "./vote-layers.ts";

const result = {
  threshold: 0.1,
  origin: [100, 0, 0],
  keypoints: { count: 3, positions: Float32Array.of(1, 1, 1, 2, 2, 2, 3, 3, 3) },
  votes: {
    count: 3,
    positions: Float32Array.of(10, 0, 0, 20, 0, 0, 30, 0, 0),
    strengths: Float32Array.of(0.8, 0.2, 0.5),
    weights: Float32Array.of(1, -1, 2),
    classes: Uint16Array.of(0, 1, 0),
    keypoints: Uint32Array.of(0, 2, 2),
  },
};
const overview = overviewOfVotes(result.votes, 2, result.threshold);
const xs = ({ positions }) => [...positions.filter((_, at) => at % 3 === 0)];
const ramp = () => "#ff0000";

test("votes are drawn weakest first, and can be narrowed by class and by strength", () => {
  expect(xs(voteDots(overview, null, 0, ramp))).toEqual([20, 30, 10]);
  expect(xs(voteDots(overview, 0, 0, ramp))).toEqual([30, 10]);
  expect(xs(voteDots(overview, null, 0.6, ramp))).toEqual([10]);
});

test("of very many votes all are counted, the few strong ones are drawn, and the weak crowd is sampled", () => {
  const count = 10_000;
  const votes = {
    count,
    positions: Float32Array.from({ length: 3 * count }, (_, at) => Math.floor(at / 3)),
    strengths: Float32Array.from({ length: count }, (_, vote) => (vote < 30 ? 1 : 0)),
    classes: Uint16Array.from({ length: count }, (_, vote) => vote % 2),
  };
  const bounded = overviewOfVotes(votes, 2, 0.1, 200);
  expect(countByStrength(bounded, null, 2)).toEqual([count - 30, 30]);
  expect(countByStrength(bounded, 1, 2)).toEqual([count / 2 - 15, 15]);
  const drawn = xs(voteDots(bounded, null, 0, ramp));
  expect(drawn).toHaveLength(200);
  expect(drawn.slice(-30).sort((a, b) => a - b)).toEqual([...Array(30).keys()]);
  expect(Math.max(...drawn)).toBeGreaterThan(0.98 * count);
});

test("a peak's voters are joined to its centre, about the scene's origin", () => {
  const [lines, dots] = voterLayers(result, { voters: Uint32Array.of(0, 2), center: [110, 0, 0] }, "#00ffff", 1);
  expect(xs(dots)).toEqual([1, 3]);
  expect(xs(lines)).toEqual([1, 10, 3, 10]);
});

test("a keypoint is joined to each of its own votes", () => {
  expect(votesOfKeypoint(result.votes, 1)).toEqual([]);
  expect(xs(keypointVoteLayers(result, 2, ["#ff0000", "#00ff00"], "#0000ff")[0])).toEqual([20, 3, 30, 3]);
});

test("votes against have a colour of their own", () => {
  const colors = { inFavour: "#ff0000", against: "#0000ff" };
  const hues = ({ paint }) => [...paint].map((color) => color & 0xffffff);
  expect(hues(signedVoteDots(result.votes, null, colors))).toEqual([0xff, 0xff0000, 0xff]);
  expect(signedVoteDots(result.votes, 1, colors).shareAgainst).toBe(1);
  expect(hues(keypointVoteLayers(result, 2, ["#ff0000", "#00ff00"], "#0000ff")[1])).toEqual([0xff0000, 0xff]);
});

test("markers go to what was found, and to a chosen class's best peak", () => {
  const peaks = [
    { classIndex: 0, status: "found" },
    { classIndex: 1, status: "outvoted" },
    { classIndex: 0, status: "weak" },
  ];
  expect(markedPeaks(peaks, null, null)).toEqual([peaks[0]]);
  expect(markedPeaks(peaks, 1, null)).toEqual([peaks[1]]);
  expect(markedPeaks(peaks, 0, peaks[2])).toEqual([peaks[0], peaks[2]]);
  const crowd = Array.from({ length: 5000 }, () => ({ ...peaks[0] }));
  const marked = markedPeaks(crowd, 0, crowd[4000]);
  expect(marked).toHaveLength(61);
  expect(marked.at(-1)).toBe(crowd[4000]);
});
