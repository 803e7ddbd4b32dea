import { beforeAll, expect, test } from "vitest";
import { chooseDevice } from "../../neural/device.ts";
import { untrainedTensors } from "../../neural/tensors.ts";
import { createRandom, gaussian } from "../../random.ts";
import { generateShape } from "../../synthetic/shapes.ts";
import { attemptViews, attemptWholes } from "../training/backpropagation.ts";
import { drawView, drawWhole } from "../training/lessons.ts";
import { placeShape } from "../training/shapes.ts";
import { labelPosteriors, stepTop } from "./belief.ts";
import { designShapeNets, outputSide, patchLength, SHAPENETS } from "./design.ts";
import { correlate, patchesOf, sendDown, sendUp } from "./layers.ts";
import { softmax } from "./units.ts";

const random = createRandom(0);
const noise = (length) => Float32Array.from({ length }, () => gaussian(random));
const expectClose = (found, wanted, tolerance) => {
  expect(found.length).toBe(wanted.length);
  expect(Math.max(...Array.from(found, (value, at) => Math.abs(value - wanted[at])))).toBeLessThan(tolerance);
};
const cube = (side) =>
  Array.from({ length: side ** 3 }, (_, at) => [side ** 2, side, 1].map((step) => Math.floor(at / step) % side));

beforeAll(() => chooseDevice("wasm"));

test.each([
  { side: 6, channels: 1, kernel: 3, stride: 3, filters: 4 },
  { side: 5, channels: 12, kernel: 3, stride: 2, filters: 4 },
])("a convolution, its transpose and its weights' gradient match brute force: %o", async (layer) => {
  const { side, channels, kernel, stride, filters } = layer;
  const [shapes, places, length] = [2, cube(outputSide(layer)), patchLength(layer)];
  const [below, above, weights] = [
    shapes * side ** 3 * channels,
    shapes * places.length * filters,
    filters * length,
  ].map(noise);
  const [up, down, products] = [above, below, weights].map(({ length }) => new Float64Array(length));
  for (let unit = 0; unit < above.length; unit++) {
    const [shape, place] = [
      Math.floor(unit / filters / places.length),
      places[Math.floor(unit / filters) % places.length],
    ];
    for (const [tap, offset] of cube(kernel).entries()) {
      const [x, y, z] = offset.map((value, axis) => value + stride * place[axis]);
      for (let channel = 0; channel < channels; channel++) {
        const source = (((shape * side + x) * side + y) * side + z) * channels + channel;
        const weight = (unit % filters) * length + tap * channels + channel;
        up[unit] += weights[weight] * below[source];
        down[source] += weights[weight] * above[unit];
        products[weight] += above[unit] * below[source];
      }
    }
  }
  const weight = { shape: [filters, length], values: weights };
  expectClose(await sendUp(patchesOf(layer, below), weight), up, 1e-3);
  expectClose(await sendDown(layer, above, weight), down, 1e-3);
  expectClose((await correlate(above, patchesOf(layer, below))).values, products, 1e-3);
});

test("the top machine's free energy and its Gibbs steps agree with a sum over all its states", async () => {
  const config = { classes: ["a", "b", "c", "d"], widths: [4, 4, 4, 4, 4], trained: [] };
  const tensors = untrainedTensors(SHAPENETS.layout(config), random);
  const [weights, hiddenBias, visibleBias] = ["weight", "bias", "visible"].map((name) => {
    const { values } = tensors[`belief.top.${name}`];
    values.set(noise(values.length).map((value) => 0.25 * value));
    return values;
  });
  const states = Array.from({ length: 16 }, (_, bits) => [0, 1, 2, 3].map((bit) => (bits >> bit) & 1));
  const sumOver = (values, term) => values.reduce((sum, value, index) => sum + term(value, index), 0);
  const massOf = (features, label) => {
    const visible = [...features, ...config.classes.map((_, index) => (index === label ? 4 : 0))];
    const drive = (unit) => hiddenBias[unit] + sumOver(visible, (value, at) => value * weights[8 * unit + at]);
    const own = sumOver(visible, (value, at) => value * visibleBias[at]);
    return sumOver(states, (hidden) => Math.exp(own + sumOver(hidden, (value, unit) => value * drive(unit))));
  };
  const shares = (massOfLabel) => softmax(config.classes.map((_, label) => Math.log(massOfLabel(label))));
  const model = { config, tensors };
  const [posterior] = await labelPosteriors(model, Float32Array.from(states[5]));
  expectClose(
    posterior,
    shares((label) => massOf(states[5], label)),
    1e-5,
  );

  const chains = 2000;
  let state = { features: new Float32Array(4 * chains), labels: new Array(chains).fill(0) };
  for (let step = 0; step < 15; step++) {
    const { features, labels } = await stepTop(model, state, random);
    state = { features: features.map((probability) => +(random() < probability)), labels };
  }
  const found = config.classes.map((_, label) => state.labels.filter((other) => other === label).length / chains);
  expectClose(
    found,
    shares((label) => sumOver(states, (features) => massOf(features, label))),
    0.035,
  );
});

test.each([
  ["classifier", attemptWholes, drawWhole],
  ["completer", attemptViews, drawView],
])("each gradient of the %s gives the slope of its loss", async (part, attempt, draw) => {
  const config = designShapeNets(["chair", "table"], 4);
  const model = { config, tensors: untrainedTensors(SHAPENETS.layout(config), createRandom(1)) };
  // Biases of exactly 0 would leave the units over empty space at the rectifier's kink.
  for (const [name, { values }] of Object.entries(model.tensors)) if (name.endsWith("bias")) values.fill(0.1);
  const lessons = config.classes.map((name, label) => ({
    ...draw(placeShape(generateShape(name, { seed: 0, points: 800 }).positions, label), random, 0),
    label,
  }));
  const gradients = await (await attempt(model, lessons)).gradients();
  const trained = Object.keys(model.tensors).filter((name) => name.startsWith(part) && !name.endsWith("calibration"));
  expect(Object.keys(gradients).sort()).toEqual(trained.sort());
  for (const [name, { shape, values }] of Object.entries(gradients)) {
    const length = Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
    const lossAt = async (step) => {
      const moved = model.tensors[name].values.map((value, at) => value + (step * values[at]) / length);
      return (await attempt({ config, tensors: { ...model.tensors, [name]: { shape, values: moved } } }, lessons)).loss;
    };
    expect(((await lossAt(1e-3)) - (await lossAt(-1e-3))) / 2e-3 / length, name).toBeCloseTo(1, 1);
  }
});
