import { openAsBlob } from "node:fs";
import { describe, expect, test } from "vitest";
import { InputError } from "../errors.ts";
import { createRandom } from "../random.ts";
import { DCP, designDcp } from "../registration/learned/dcp/network.ts";
import { zeroMoments } from "./adam.ts";
import { SHIPPED_NAMES } from "./names.ts";
import { writeSafetensors } from "./safetensors.ts";
import { shippedWeights } from "./shipped.ts";
import { untrainedTensors } from "./tensors.ts";
import { decodeWeights, encodeWeights } from "./weights-file.ts";

const config = designDcp({ variant: "v2", embedding: "dgcnn", inputs: "invariant", head: "svd", width: 8 });
const tensors = untrainedTensors(DCP.layout(config), createRandom(0));
const history = [{ epoch: 1, loss: 2.5, validationLoss: null, ms: 10 }];
const training = { epochs: 3, seed: 4, settings: { crop: 0.1 }, history, moments: zeroMoments(tensors) };
const weights = { name: "mine", network: "dcp", config, tensors, training };

/** As the authors' code saves them: no description, and convolutions of width 1. */
function authorsFile(change = (all) => all) {
  const plain = { ...config, inputs: "absolute", edgeWidths: [4, 4, 8, 8], pointWidths: [8], transformer: null };
  const all = { ...untrainedTensors(DCP.layout(plain), createRandom(1)) };
  all["emb_nn.conv1.weight"] = { ...all["emb_nn.conv1.weight"], shape: [4, 6, 1, 1] };
  all["head.reflect"] = { shape: [3, 3], values: new Float32Array(9) };
  return writeSafetensors({ tensors: change(all), metadata: {} });
}

const refusal = (data) =>
  decodeWeights("bad.safetensors", data).then(
    () => null,
    (error) => error,
  );

test("a checkpoint reads back as it was written", async () => {
  expect(await decodeWeights("mine", await encodeWeights(weights))).toEqual(weights);
});

test("the authors' layout is recognised from its tensors", async () => {
  const read = await decodeWeights("theirs", authorsFile());
  expect(read.config).toMatchObject({
    inputs: "absolute",
    edgeWidths: [4, 4, 8, 8],
    pointWidths: [8],
    transformer: null,
  });
  expect(read.training).toBeNull();
});

describe("mismatched weights are refused by name", () => {
  const filled = (value) => ({ shape: [4], values: new Float32Array(4).fill(value) });
  test.each([
    [({ "emb_nn.bn3.bias": _, ...rest }) => rest, /"emb_nn.bn3.bias" is missing/],
    [({ "emb_nn.conv5.weight": _, ...rest }) => rest, /"emb_nn.conv5.weight" is missing/],
    [(all) => ({ ...all, "emb_nn.bn3.bias": filled(0) }), /"emb_nn.bn3.bias" has the shape \[4\].*\[8\]/],
    [(all) => ({ ...all, "emb_nn.bn1.bias": filled(Number.NaN) }), /"emb_nn.bn1.bias" is damaged/],
    [(all) => ({ ...all, "emb_nn.bn1.running_var": filled(-1) }), /"emb_nn.bn1.running_var" is damaged/],
    [(all) => ({ ...all, "emb_nn.bn9.bias": filled(0) }), /"emb_nn.bn9.bias" has no place/],
    [(all) => ({ ...all, "pointer.model.encoder.norm.a_2": filled(0) }), /"pointer.model.encoder.* is missing/],
    [() => ({ "lm_head.weight": filled(0) }), /not the weights of a network.*"lm_head.weight"/],
  ])("case %#", async (change, message) => {
    const error = await refusal(authorsFile(change));
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(/^bad.safetensors: /);
    expect(error.message).toMatch(message);
  });
});

test("a cut or a flipped bit anywhere is refused, unless it changes nothing", async () => {
  const finished = { ...weights, training: { ...training, moments: null } };
  const bytes = new Uint8Array(await (await encodeWeights(finished)).arrayBuffer());
  const random = createRandom(2);
  for (let trial = 0; trial < 150; trial++) {
    const at = Math.floor(random() * bytes.length);
    expect(await refusal(new Blob([bytes.subarray(0, at)]))).toBeInstanceOf(InputError);
    const flipped = bytes.slice();
    flipped[at] ^= 1 << (trial % 8);
    const read = await decodeWeights("mine", new Blob([flipped])).catch((error) => error);
    if (!(read instanceof InputError)) expect(read).toEqual(finished);
  }
});

test.each(SHIPPED_NAMES)("the shipped %s are the file in public, and were trained to the end", async (name) => {
  const shipped = await shippedWeights(name);
  const file = await openAsBlob(`public/weights/${name}.safetensors`);
  expect(shipped.config).toEqual((await decodeWeights(name, file)).config);
  expect(file.size).toBeLessThan(shipped.network === "shapenets" ? 8e6 : 4e6);
  expect(shipped.training.history).toHaveLength(shipped.training.epochs);
});
