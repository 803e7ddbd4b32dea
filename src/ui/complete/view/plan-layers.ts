import type { CandidateView, Completion, ViewPlan } from "../../../core/completion/types.ts";
import { type CloudLayer, type Legend, type OverlayLayer, packHex } from "../../../viewer/content.ts";
import { formatPercent } from "../../shared/format.ts";
import { sphereOutline, thinLines } from "../../shared/shapes.ts";
import type { Theme } from "../../shared/theme.ts";
import { sampleRamp } from "../../viewport/coloring.ts";
import { formatBits } from "../wording.ts";
import { sensorLayer } from "./sensors.ts";

/** In bits. Where no view gains more, the class is settled, and views differ only in what they reveal. */
const LEAST_GAIN = 0.05;

export interface PlanLayers {
  /** A point for each candidate, in order. */
  readonly candidates: CloudLayer;
  readonly sphere: OverlayLayer;
  readonly legend: Legend;
}

export function planLayers(completion: Completion, { candidates }: ViewPlan, theme: Theme): PlanLayers {
  const layer = sensorLayer(completion, candidates);
  const byGain = candidates.some(({ gain }) => gain >= LEAST_GAIN);
  const values = candidates.map(({ gain, reveals }: CandidateView) => (byGain ? gain : reveals));
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const format = byGain ? formatBits : formatPercent;
  return {
    candidates: { ...layer, paint: (index) => packHex(theme.voteRamp((values[index] - low) / (high - low || 1))) },
    sphere: {
      ...thinLines("sphere", sphereOutline(layer.origin, layer.sphere.radius, completion.up), theme.mutedText),
      opacity: 0.3,
    },
    legend: {
      title: byGain ? "Expected gain, bits" : "Shape revealed",
      ramp: sampleRamp(theme.voteRamp),
      low: format(low),
      high: format(high),
    },
  };
}
