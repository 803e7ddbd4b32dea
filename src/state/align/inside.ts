import { chosenEntry } from "../learning/learning.ts";
import { useWorkspace } from "../workspace.ts";
import { type InsideScreen, showScreen } from "./display.ts";
import { activePair, cloudsOf, isSamePair, type Pair } from "./pair.ts";
import { attemptAnew, METHOD_TITLES, registerOptions } from "./register.ts";

export function isDcp(method: string | undefined): method is InsideScreen["method"] {
  return method === "dcp-v1" || method === "dcp-v2";
}

/** Shows how DCP embeds a pair. By default it is the DCP that gave the result, or else the one that is chosen. */
export function lookInside(
  pair: Pair,
  method = [pair.result?.method, registerOptions().method].find(isDcp) ?? "dcp-v2",
): void {
  attemptAnew(async (work) => {
    work.announce(`Looking inside ${METHOD_TITLES[method]}`);
    const weights = chosenEntry(useWorkspace.getState().learning, method)?.weights;
    const input = { ...cloudsOf(pair), initial: pair.start, weights };
    const { result } = await work.run("explainMatches", input, { method, device: registerOptions().device });
    if (!isSamePair(activePair() ?? null, pair)) return;
    showScreen({ name: "inside", method, weights: weights?.name, explanation: result, keypoint: null });
  });
}
