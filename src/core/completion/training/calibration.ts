import type { Random } from "../../random.ts";
import { describeShape } from "../describe.ts";
import type { Model } from "../network/design.ts";
import { ascend, calibrated, completerInput, scoreRows } from "../network/tuned.ts";
import { drawView } from "./lessons.ts";
import type { Shape, ShapeSet } from "./shapes.ts";

interface Scored {
  readonly label: number;
  readonly scores: Float32Array;
}

/** The share of a user's shapes that are taken to be of no class. */
const STRANGER_PRIOR = 0.1;
/** Counts as this many shapes in favour of changing nothing, which steadies a small validation set. */
const STEADYING = 5;
/** With too few shapes to hold any out, a class is learned narrowly, and its new members would seem to be of none. */
const UNCHECKED_OFFSET = -3;
const VIEWS_PER_SHAPE = 4;

export async function calibrateClassifier(model: Model, { whole, strangers }: ShapeSet): Promise<void> {
  const scored: Scored[] = [];
  for (const { points, ownCount, label } of [...whole.flat(), ...strangers]) {
    scored.push({ label, scores: (await describeShape(model, points.subarray(0, 3 * ownCount))).scores });
  }
  model.tensors["classifier.calibration"].values.set(fitCalibration(scored));
}

export async function calibrateCompleter(model: Model, { whole, strangers }: ShapeSet, random: Random): Promise<void> {
  const scoreViews = async (shape: Shape): Promise<Scored[]> => {
    const views = Array.from({ length: VIEWS_PER_SHAPE }, () => ({ ...drawView(shape, random, 0), drawn: [] }));
    return scoreRows(await ascend(model, "completer", completerInput(views))).map((scores) => ({
      label: shape.label,
      scores,
    }));
  };
  const scored: Scored[] = [];
  for (const shape of [...whole.flat(), ...strangers]) scored.push(...(await scoreViews(shape)));
  model.tensors["completer.calibration"].values.set(fitCalibration(scored));
}

/** The factor and offset under which the true labels are likeliest, with every class as common as the next. */
export function fitCalibration(scored: readonly Scored[]): [factor: number, offset: number] {
  const counts = new Map<number, number>();
  for (const { label } of scored) counts.set(label, (counts.get(label) ?? 0) + 1);
  if (counts.size < 2) return [1, UNCHECKED_OFFSET];
  const weights = scored.map(({ label, scores }) => {
    const prior = label === scores.length - 1 ? STRANGER_PRIOR : (1 - STRANGER_PRIOR) / (counts.size - 1);
    return (prior * scored.length) / (counts.get(label) ?? 1);
  });
  const costOf = (factor: number, offset: number): number =>
    scored.reduce(
      (sum, { label, scores }, index) =>
        sum - weights[index] * Math.log(calibrated(scores, [factor, offset])[label] + 1e-9),
      STEADYING * (Math.log(factor) ** 2 + offset ** 2 / 4),
    );
  let best = { factor: 1, offset: 0, cost: Infinity };
  for (let factor = 0.5; factor < 2; factor *= 1.1) {
    for (let offset = -2; offset <= 2; offset += 0.25) {
      const cost = costOf(factor, offset);
      if (cost < best.cost) best = { factor, offset, cost };
    }
  }
  return [best.factor, best.offset];
}
