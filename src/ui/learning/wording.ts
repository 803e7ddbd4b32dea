import type { Weights } from "../../core/neural/weights.ts";
import { counted } from "../../core/text.ts";

export const DEVICE_TITLES = { auto: "Automatic", wasm: "Wasm", webgpu: "WebGPU" };

/** "3 of 40 epochs", or "40 epochs" once all are done. */
export function describeEpochs({ training }: Weights): string {
  if (!training) return "trained elsewhere";
  const { history, epochs } = training;
  return (history.length < epochs ? `${history.length} of ` : "") + counted(epochs, "epoch");
}

/** A time that may be seconds or hours. */
export function formatSpan(ms: number): string {
  const [seconds, minutes] = [Math.ceil(ms / 1000), Math.round(ms / 60_000)];
  if (seconds < 100) return `${seconds}\u00a0s`;
  return minutes < 100 ? `${minutes}\u00a0min` : `${(minutes / 60).toFixed(1)}\u00a0h`;
}
