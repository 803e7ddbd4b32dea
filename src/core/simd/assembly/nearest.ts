import { squaredLength, xOfFour, yOfFour, zOfFour } from "./vectors";

/** Nodes still to visit, each with its squared distance. Halving float32 boxes ends long before this depth. */
const PENDING = memory.data(8 * 1024, 16);

function sumOfThree(values: v128): f32 {
  return f32x4.extract_lane(values, 0) + f32x4.extract_lane(values, 1) + f32x4.extract_lane(values, 2);
}

function squaredGapTo(box: usize, query: v128): f32 {
  const gap = f32x4.sub(query, f32x4.pmin(v128.load(box, 12), f32x4.pmax(v128.load(box), query)));
  return sumOfThree(f32x4.mul(gap, gap));
}

export function findNearestSlots(
  points: usize,
  nodes: usize,
  boxes: usize,
  queries: usize,
  count: i32,
  pose: usize,
  squaredReach: f32,
  moved: usize,
  slots: usize,
  squaredDistances: usize,
): void {
  let previous = -1;
  for (let index = 0; index < count; index++) {
    const from = queries + 12 * index;
    const query = f32x4.add(
      f32x4.add(
        f32x4.mul(v128.load(pose), v128.load32_splat(from)),
        f32x4.mul(v128.load(pose, 16), v128.load32_splat(from, 4)),
      ),
      f32x4.add(f32x4.mul(v128.load(pose, 32), v128.load32_splat(from, 8)), v128.load(pose, 48)),
    );
    v128.store(moved + 12 * index, query);
    const queryX = f32x4.shuffle(query, query, 0, 0, 0, 0);
    const queryY = f32x4.shuffle(query, query, 1, 1, 1, 1);
    const queryZ = f32x4.shuffle(query, query, 2, 2, 2, 2);

    // The last answer to this query, or else to the one before it, bounds the search from the start.
    let least = squaredReach;
    let nearest = -1;
    let hint = load<i32>(slots + 4 * index);
    if (hint < 0) hint = previous;
    if (hint >= 0) {
      const offset = f32x4.sub(v128.load(points + 12 * hint), query);
      const squared = sumOfThree(f32x4.mul(offset, offset));
      if (squared < least) {
        least = squared;
        nearest = hint;
      }
    }

    let top = PENDING;
    let node = 0;
    let nodeGap: f32 = 0;
    while (true) {
      if (nodeGap < least) {
        const second = load<i32>(nodes + 12 * node, 8);
        if (second !== 0) {
          const firstGap = squaredGapTo(boxes + 24 * (node + 1), query);
          const secondGap = squaredGapTo(boxes + 24 * second, query);
          if (firstGap <= secondGap) {
            store<i32>(top, second);
            store<f32>(top, secondGap, 4);
            top += (<usize>(secondGap < least)) << 3;
            node++;
            nodeGap = firstGap;
          } else {
            store<i32>(top, node + 1);
            store<f32>(top, firstGap, 4);
            top += (<usize>(firstGap < least)) << 3;
            node = second;
            nodeGap = secondGap;
          }
          continue;
        }
        // The last vector reaches into the next leaf, whose points are as good, or into padding at infinity.
        let leastOfLane = f32x4.splat(least);
        let slotOfLane = i32x4.splat(-1);
        for (let slot = load<i32>(nodes + 12 * node), end = load<i32>(nodes + 12 * node, 4); slot < end; slot += 4) {
          const first = v128.load(points + 12 * slot);
          const middle = v128.load(points + 12 * slot, 16);
          const last = v128.load(points + 12 * slot, 32);
          const squared = squaredLength(
            f32x4.sub(xOfFour(first, middle, last), queryX),
            f32x4.sub(yOfFour(first, middle, last), queryY),
            f32x4.sub(zOfFour(first, middle, last), queryZ),
          );
          slotOfLane = v128.bitselect(i32x4.splat(slot), slotOfLane, f32x4.lt(squared, leastOfLane));
          leastOfLane = f32x4.pmin(leastOfLane, squared);
        }
        let leastOfAll = f32x4.pmin(leastOfLane, f32x4.shuffle(leastOfLane, leastOfLane, 2, 3, 0, 1));
        leastOfAll = f32x4.pmin(leastOfAll, f32x4.shuffle(leastOfAll, leastOfAll, 1, 0, 3, 2));
        if (f32x4.extract_lane(leastOfAll, 0) < least) {
          least = f32x4.extract_lane(leastOfAll, 0);
          const lane = ctz(i32x4.bitmask(f32x4.eq(leastOfLane, leastOfAll)));
          v128.store(top, slotOfLane);
          nearest = load<i32>(top + 4 * lane) + lane;
        }
      }
      if (top === PENDING) break;
      top -= 8;
      node = load<i32>(top);
      nodeGap = load<f32>(top, 4);
    }
    store<i32>(slots + 4 * index, nearest);
    store<f32>(squaredDistances + 4 * index, least);
    previous = nearest;
  }
}
