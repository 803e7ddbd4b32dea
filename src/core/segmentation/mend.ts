import { concatenate, gatherRows, quantile, spreadIndices } from "../arrays.ts";
import { centroidOf, squaredDistanceBetween } from "../cloud/cloud.ts";
import { squaredGap } from "../spatial/tree.ts";
import { DisjointSets } from "./disjoint-sets.ts";
import { outlineOf } from "./footprint.ts";
import { describePart, type Foreground, type Part } from "./parts.ts";

const MOST_ROUNDS = 3;
const FEW_CELLS = 12;
/** A part of fewer cells is a speck. */
const LEAST_HOST = 4;

/**
 * Joins the parts that shadows, grazing views and thin members have cut from their objects. Each part is offered to
 * the nearest larger one, round after round.
 */
export function mendParts(foreground: Foreground, pieces: readonly Part[]): Part[] {
  let parts = pieces.filter(({ weight }) => weight >= LEAST_HOST);
  for (let round = 0, before = Infinity; round < MOST_ROUNDS && parts.length < before; round++) {
    before = parts.length;
    parts = offerParts(foreground, parts, 1);
  }
  // Specks come last and take nothing in, or stray points would be stepping stones between objects.
  return offerParts(foreground, [...parts, ...pieces.filter(({ weight }) => weight < LEAST_HOST)], parts.length);
}

/** Offers all but the `settled` heaviest parts. */
function offerParts(foreground: Foreground, parts: Part[], settled: number): Part[] {
  const ranked = parts.sort((a, b) => b.weight - a.weight);
  const hosts = ranked.filter(({ weight }) => weight >= LEAST_HOST);
  if (hosts.length === 0) return ranked;
  const findHost = createHostSearch(foreground, hosts);
  const sets = new DisjointSets(ranked.length);
  for (let rank = settled; rank < ranked.length; rank++) {
    const { host, distance } = findHost(ranked[rank], Math.min(rank, hosts.length));
    if (belongsTo(foreground, ranked[rank], ranked[host], distance)) sets.join(rank, host);
  }
  return sets.list(spreadIndices(ranked.length, ranked.length)).map((ranks) => {
    const heaviest = ranked[ranks[0]];
    if (ranks.length === 1) return heaviest;
    return describePart(foreground, concatenate(Array.from(ranks, (rank) => ranked[rank].cells)), heaviest.weight);
  });
}

/** `distance` is between their nearest points. */
function belongsTo({ standing, reaches }: Foreground, part: Part, host: Part, distance: number): boolean {
  const share = part.weight / host.weight;
  if (!standing) {
    if (part.cells.length < FEW_CELLS) return distance < host.size;
    return distance < 0.15 * part.size || (share < 0.3 && distance < (share < 0.1 ? 0.5 : 0.25) * host.size);
  }
  // A long host, such as a hedge, has no longer arms than a short one.
  const size = Math.min(host.size, 2 * host.top);
  const reach = reaches[part.cells[0]];
  // A stray has no reach of its own.
  if (reach === 0) return distance < quantile(gatherRows(reaches, 1, host.sample), 0.5);
  if (distance > 0.6 * size || (part.cells.length > 3 * FEW_CELLS && distance > 0.7 * part.size + 4 * reach))
    return false;
  const stands = ({ bottom, top }: Part): boolean => bottom < Math.max(0.15 * top, reach);
  const [outline, hostOutline] = [part, host].map(({ sample }) => outlineOf(standing.placed, sample));

  const gap = gapBetween(outline, hostOutline);
  if (stands(part) && stands(host)) {
    // A leg under its seat, a foot, or one of two legs whose body is out of view.
    const [x, y] = centroidOf(gatherRows(standing.placed, 3, part.sample));
    const isBeneath = host.sample.some(
      (cell) =>
        standing.heights[cell] > part.top &&
        Math.hypot(standing.placed[3 * cell] - x, standing.placed[3 * cell + 1] - y) < 0.2 * size,
    );
    return (
      (isBeneath && share < 0.3 && distance < 0.35 * size) ||
      (share < 0.04 && part.top < 0.4 * host.top && distance < 0.3 * size) ||
      distance < Math.min(1.5 * reach, 0.15 * (share < 0.3 ? host.top : Math.min(part.top, host.top)))
    );
  }
  // A base is much lighter than what it carries, or right under it. Otherwise one thing lies on another.
  if (stands(part)) return gap < (share < 0.5 ? 0.1 : -0.25) * size && distance < 0.35 * Math.max(size, host.top);
  // What does not stand on the ground hangs from something.
  if (share < 0.25) return distance < (share < 0.12 ? 0.6 : 0.35) * size;
  const isSameRim = Math.abs(part.top - host.top) < 0.05 * host.top;
  return gap < (isSameRim ? 0.25 : 0.1) * size && distance < 0.35 * size;
}

/** Between two outlines. Negative where they overlap. */
function gapBetween(first: Float64Array, second: Float64Array): number {
  return Math.max(...first.map((reach, turn) => -reach - second[(turn + first.length / 2) % first.length]));
}

/** Finds the part that is nearest to one among those of a lower rank, passing over the nodes that hold none. */
function createHostSearch(
  { count, points, nodes, boxes }: Foreground,
  ranked: readonly Part[],
): (part: Part, rank: number) => { host: number; distance: number } {
  const rankOfCell = new Int32Array(count).fill(ranked.length);
  ranked.forEach(({ cells }, rank) => {
    for (const cell of cells) rankOfCell[cell] = rank;
  });
  const leastRanks = new Int32Array(nodes.length / 3).fill(ranked.length);
  for (let node = leastRanks.length - 1; node >= 0; node--) {
    const second = nodes[3 * node + 2];
    if (second !== 0) leastRanks[node] = Math.min(leastRanks[node + 1], leastRanks[second]);
    else
      for (let cell = nodes[3 * node]; cell < nodes[3 * node + 1]; cell++)
        leastRanks[node] = Math.min(leastRanks[node], rankOfCell[cell]);
  }
  const box = new Float32Array(6);
  let least = Infinity;
  let host = 0;
  let limit = 0;

  function search(node: number, gap: number, probe: number): void {
    if (gap >= least || leastRanks[node] >= limit) return;
    const second = nodes[3 * node + 2];
    if (second === 0) {
      for (let cell = nodes[3 * node]; cell < nodes[3 * node + 1]; cell++) {
        const squared = squaredDistanceBetween(points, cell, points, probe);
        if (squared >= least || rankOfCell[cell] >= limit) continue;
        least = squared;
        host = rankOfCell[cell];
      }
      return;
    }
    const firstGap = squaredGap(boxes, 6 * (node + 1), box, 0);
    const secondGap = squaredGap(boxes, 6 * second, box, 0);
    if (secondGap < firstGap) search(second, secondGap, probe);
    search(node + 1, firstGap, probe);
    if (secondGap >= firstGap) search(second, secondGap, probe);
  }

  return ({ sample }, rank) => {
    limit = rank;
    least = Infinity;
    for (const probe of sample) {
      for (let side = 0; side < 6; side++) box[side] = points[3 * probe + (side % 3)];
      search(0, 0, probe);
    }
    return { host, distance: Math.sqrt(least) };
  };
}
