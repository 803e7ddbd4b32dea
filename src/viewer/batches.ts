/**
 * A cloud is drawn in batches, each an even sample of the whole, so any few of them give a fair picture. The points are
 * cut into blocks of one point a batch, and each block is dealt out from another start: a fixed stride would pick
 * stripes from a scan that is stored row by row.
 */
export interface Batching {
  readonly points: number;
  readonly batches: number;
  /** Also the most points in a batch. */
  readonly blocks: number;
  /** Each batch is a run of vertices instead, which keeps triangles whole. */
  readonly isInOrder?: boolean;
}

export const LARGEST_BATCH = 32_768;
const SMALLEST_BATCH = 4096;
/** Where the sizes allow, so that even among hundreds of clouds a frame can show some of each. */
const LEAST_BATCHES = 16;

export function planBatches(points: number): Batching {
  const size = Math.min(LARGEST_BATCH, Math.max(SMALLEST_BATCH, Math.ceil(points / LEAST_BATCHES)));
  const batches = Math.max(1, Math.ceil(points / size));
  return { points, batches, blocks: Math.ceil(points / batches) };
}

export function planTriangleBatches(vertices: number): Batching {
  const blocks = Math.min(vertices, LARGEST_BATCH - (LARGEST_BATCH % 3));
  return { points: vertices, batches: Math.ceil(vertices / blocks) || 1, blocks, isInOrder: true };
}

/** The index of the point that a block gives to a batch. It can lie past the end in the last block. */
export function pointInBatch({ batches, blocks, isInOrder }: Batching, batch: number, block: number): number {
  if (isInOrder) return batch * blocks + block;
  const mixed = Math.imul(block ^ (block >>> 7), 0x9e3779b1);
  return block * batches + ((batch + (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 12)) % batches);
}

export function batchSize(batching: Batching, batch: number): number {
  const { points, blocks } = batching;
  if (batching.isInOrder) return Math.min(blocks, points - batch * blocks);
  return blocks > 0 && pointInBatch(batching, batch, blocks - 1) >= points ? blocks - 1 : blocks;
}
