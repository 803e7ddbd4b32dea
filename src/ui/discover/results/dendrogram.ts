import type { Merge } from "../../../core/discovery/types.ts";

/** Leaf `i` from the left stands at x = i + ½, and y is the distance at which two clusters join. */
export interface Dendrogram {
  /** The segments from left to right. */
  readonly order: readonly number[];
  /** SVG paths by class, −1 being for what joins different classes. Wedges stand for clusters too narrow to draw. */
  readonly paths: ReadonlyMap<number, { readonly lines: string; readonly wedges: string }>;
}

/** A cluster of one class with at most `narrowest` leaves is drawn as a wedge. */
export function drawDendrogram(merges: readonly Merge[], topicOf: readonly number[], narrowest: number): Dendrogram {
  const leaves = merges.length + 1;
  const sizes = new Array<number>(leaves).fill(1);
  const topics = [...topicOf];
  for (const { first, second } of merges) {
    sizes.push(sizes[first] + sizes[second]);
    topics.push(topics[first] === topics[second] ? topics[first] : -1);
  }
  const isWedge = (node: number): boolean => sizes[node] <= narrowest && topics[node] >= 0;

  const lefts = new Array<number>(sizes.length).fill(0);
  const isInWedge = new Array<boolean>(sizes.length).fill(false);
  for (let node = sizes.length - 1; node >= leaves; node--) {
    const { first, second } = merges[node - leaves];
    const [larger, smaller] = sizes[second] > sizes[first] ? [second, first] : [first, second];
    lefts[larger] = lefts[node];
    lefts[smaller] = lefts[node] + sizes[larger];
    isInWedge[first] = isInWedge[second] = isWedge(node);
  }

  const xs = lefts.slice(0, leaves).map((left) => left + 0.5);
  const heightOf = (node: number): number => (node < leaves ? 0 : merges[node - leaves].distance);
  const paths = new Map<number, { lines: string; wedges: string }>();
  const pathOf = (node: number): { lines: string; wedges: string } => {
    const path = paths.get(topics[node]) ?? { lines: "", wedges: "" };
    paths.set(topics[node], path);
    return path;
  };
  for (const [index, { first, second, distance }] of merges.entries()) {
    const node = leaves + index;
    xs.push(isWedge(node) ? lefts[node] + sizes[node] / 2 : (xs[first] + xs[second]) / 2);
    if (isInWedge[node]) continue;
    if (isWedge(node)) {
      pathOf(node).wedges += `M${lefts[node]} 0L${xs[node]} ${distance}L${lefts[node] + sizes[node]} 0Z`;
      continue;
    }
    pathOf(node).lines += `M${xs[first]} ${distance}H${xs[second]}`;
    for (const child of [first, second]) pathOf(child).lines += `M${xs[child]} ${heightOf(child)}V${distance}`;
  }
  const order = new Array<number>(leaves);
  for (let leaf = 0; leaf < leaves; leaf++) order[lefts[leaf]] = leaf;
  return { order, paths };
}

/** Stretches of neighbours that have the same value. */
export function runsOf(values: readonly number[]): { start: number; length: number; value: number }[] {
  const runs: ReturnType<typeof runsOf> = [];
  for (const [start, value] of values.entries()) {
    const last = runs.at(-1);
    if (last?.value === value) last.length++;
    else runs.push({ start, length: 1, value });
  }
  return runs;
}
