import type { DiscoveryOptions } from "../../core/discovery/types.ts";
import { useWorkspace } from "../workspace.ts";
import type { Discovered } from "./discoveries.ts";
import { changeDiscoveries } from "./scans.ts";

export type Method = DiscoveryOptions["method"];

export const METHOD_TITLES: Readonly<Record<Method, string>> = { lda: "LDA", hierarchical: "Clustering" };

/** `correct` gives the change and what Undo calls it, or null when there is none to make. */
function correctResult(correct: (result: Discovered) => [Partial<Discovered>, name: string] | null): void {
  const { result } = useWorkspace.getState().discoveries;
  const correction = result && correct(result);
  if (correction) changeDiscoveries(() => ({ result: { ...result, ...correction[0] } }), correction[1]);
}

/** A class whose new name is missing keeps its old one. */
export function renameClasses(newNameOf: (topic: number) => string | undefined): void {
  correctResult(({ classes }) => {
    const names = classes.names.map((name, topic) => newNameOf(topic) ?? name);
    const renamed = classes.names.filter((name, topic) => name !== names[topic]);
    if (renamed.length === 0) return null;
    return [{ classes: { ...classes, names } }, `Rename ${renamed.length > 1 ? "the classes" : renamed[0]}`];
  });
}

export function moveSegment(segment: number, topic: number): void {
  correctResult((result) => {
    const { topicOfSegment, classes } = result;
    if (topicOfSegment[segment] === topic) return null;
    const name = `Move ${segmentName(result, segment)} to ${classes.names[topic]}`;
    return [{ topicOfSegment: topicOfSegment.with(segment, topic) }, name];
  });
}

/** It replaces any moves. */
export function takeGrouping(method: Method): void {
  correctResult((result) => {
    const { topicOfSegment } = result[method] ?? result;
    if (method === methodOf(result) && countMoved(result) === 0) return null;
    return [{ topicOfSegment, settings: { ...result.settings, method } }, `Group by ${METHOD_TITLES[method]}`];
  });
}

export function methodOf({ settings }: Discovered): Method {
  return settings.method ?? "lda";
}

/** The segments that are not where the method put them. */
export function countMoved(result: Discovered): number {
  const { topicOfSegment } = result[methodOf(result)] ?? result;
  return result.topicOfSegment.filter((topic, segment) => topic !== topicOfSegment[segment]).length;
}

export function segmentName({ segmented, inputs, segments }: Discovered, segment: number): string {
  return segmented ? inputs[segments[segment].scan].name : `Object ${segment + 1}`;
}

export function shareOf({ lda, topics }: Discovered, segment: number, topic: number): number {
  return lda.mixtures[segment * topics + topic];
}

/** The segments of each class, the most typical first. */
export function segmentsByClass(result: Discovered): number[][] {
  const members = result.classes.names.map((): number[] => []);
  for (const [segment, topic] of result.topicOfSegment.entries()) members[topic].push(segment);
  return members.map((own, topic) => own.sort((a, b) => shareOf(result, b, topic) - shareOf(result, a, topic)));
}
