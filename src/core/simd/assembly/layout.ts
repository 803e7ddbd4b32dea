const SURFEL_BYTES = 20;
/** 3×3×3 nodes of one vector each, x running fastest. */
const NODES = memory.data(27 * 16, 16);
const MIDDLE_NODE = NODES + 13 * 16;

function turn(vector: v128, columnX: v128, columnY: v128, columnZ: v128): v128 {
  return f32x4.add(
    f32x4.add(
      f32x4.mul(columnX, f32x4.shuffle(vector, vector, 0, 0, 0, 0)),
      f32x4.mul(columnY, f32x4.shuffle(vector, vector, 1, 1, 1, 1)),
    ),
    f32x4.mul(columnZ, f32x4.shuffle(vector, vector, 2, 2, 2, 2)),
  );
}

/** Adds `share` of an amount to the node a step away, and the rest to the node itself. */
function addToPair(node: usize, step: i32, amount: v128, share: v128): void {
  const far = f32x4.mul(amount, share);
  v128.store(node, f32x4.add(v128.load(node), f32x4.sub(amount, far)));
  v128.store(node + step, f32x4.add(v128.load(node + step), far));
}

/** 1 at a bin's own place, falling to 0 at the next. */
function tent(place: v128, bins: v128): v128 {
  return f32x4.pmax(f32x4.splat(0), f32x4.sub(f32x4.splat(1), f32x4.abs(f32x4.sub(place, bins))));
}

export function layoutHistogram(
  points: usize,
  surfels: usize,
  self: i32,
  neighbours: usize,
  squaredDistances: usize,
  count: i32,
  radius: f32,
  frame: usize,
  histogram: usize,
): void {
  const columnX = f32x4(load<f32>(frame), load<f32>(frame, 12), load<f32>(frame, 24), 0);
  const columnY = f32x4(load<f32>(frame, 4), load<f32>(frame, 16), load<f32>(frame, 28), 0);
  const columnZ = f32x4(load<f32>(frame, 8), load<f32>(frame, 20), load<f32>(frame, 32), 0);
  const own = v128.load(points + 12 * self);
  const inverseRadius = f32x4.splat(1 / radius);
  const inverseSquaredRadius = <f32>1 / (radius * radius);
  let lowCurvatures = f32x4.splat(0);
  let highCurvatures = f32x4.splat(0);

  for (let offset = 0; offset < 4 * count; offset += 4) {
    const index = load<u32>(neighbours + offset);
    const surfel = surfels + SURFEL_BYTES * index;
    const weight = f32x4.splat(
      load<f32>(surfel, 12) * (1 - load<f32>(squaredDistances + offset) * inverseSquaredRadius),
    );
    const place = v128.load32_splat(surfel, 16);
    lowCurvatures = f32x4.add(lowCurvatures, f32x4.mul(weight, tent(place, f32x4(0, 1, 2, 3))));
    highCurvatures = f32x4.add(highCurvatures, f32x4.mul(weight, tent(place, f32x4(4, 5, 6, 7))));

    const normal = turn(v128.load(surfel), columnX, columnY, columnZ);
    const facing = f32x4.mul(weight, f32x4.mul(normal, normal));
    const position = f32x4.mul(
      turn(f32x4.sub(v128.load(points + 12 * index), own), columnX, columnY, columnZ),
      inverseRadius,
    );
    const signs = i32x4.bitmask(position);
    const stepX = 16 - 32 * (signs & 1);
    const stepY = 48 - 48 * (signs & 2);
    const stepZ = 144 - 72 * (signs & 4);
    const shares = f32x4.abs(position);
    const shareX = f32x4.shuffle(shares, shares, 0, 0, 0, 0);
    const shareY = f32x4.shuffle(shares, shares, 1, 1, 1, 1);
    const farZ = f32x4.mul(facing, f32x4.shuffle(shares, shares, 2, 2, 2, 2));
    const nearZ = f32x4.sub(facing, farZ);
    const farYNearZ = f32x4.mul(nearZ, shareY);
    const farYFarZ = f32x4.mul(farZ, shareY);
    addToPair(MIDDLE_NODE, stepX, f32x4.sub(nearZ, farYNearZ), shareX);
    addToPair(MIDDLE_NODE + stepY, stepX, farYNearZ, shareX);
    addToPair(MIDDLE_NODE + stepZ, stepX, f32x4.sub(farZ, farYFarZ), shareX);
    addToPair(MIDDLE_NODE + stepY + stepZ, stepX, farYFarZ, shareX);
  }

  for (let node = 0; node < 27; node++) {
    v128.store(histogram + 12 * node, v128.load(NODES + 16 * node));
    v128.store(NODES + 16 * node, f32x4.splat(0));
  }
  v128.store(histogram + 12 * 27, lowCurvatures);
  v128.store64_lane(histogram + 12 * 27 + 16, highCurvatures, 0);
}
