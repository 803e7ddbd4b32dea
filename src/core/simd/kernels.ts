import { compiled } from "./compiled.ts";

/** The `byteOffset` of an array in the scratch memory. */
type Address = number;

interface Kernels {
  readonly memory: WebAssembly.Memory;
  scratchStart(): Address;
  /**
   * Copies the points of some runs (pairs of first and end index) that are nearer to a box (least x, y, z, then
   * greatest) than the radius into four columns: x, y, z and index. Returns how many.
   */
  gatherNearBox(
    points: Address,
    runs: Address,
    runCount: number,
    box: Address,
    squaredRadius: number,
    candidates: Address,
    columnBytes: number,
  ): number;
  /** Writes the index and squared distance of each candidate nearer to `center` than the radius. Returns how many. */
  selectWithin(
    candidates: Address,
    columnBytes: number,
    count: number,
    center: Address,
    squaredRadius: number,
    indices: Address,
    squaredDistances: Address,
  ): number;
  /** The k-th smallest of the values above zero, or zero if they are fewer. Spoils four entries past the end. */
  kthAboveZero(values: Address, count: number, k: number): number;
  /** The mean of the k least distances above zero, given the k-th squared. Spoils four entries past the end. */
  meanNearestDistance(squaredDistances: Address, count: number, squaredLimit: number, k: number): number;
  /** Writes nine doubles: the sums of x, y, z, xx, xy, xz, yy, yz and zz over the neighbours, about the point `self`. */
  sumMoments(points: Address, self: number, neighbours: Address, count: number, moments: Address): void;
  /** Writes five slots: the four nearest neighbours, copies aside, and the farthest. `self` stands in for any missing. */
  chooseLinks(
    indices: Address,
    squaredDistances: Address,
    count: number,
    slots: Address,
    self: number,
    links: Address,
  ): void;
  /**
   * Writes 81 + 6 floats. Each neighbour's area, faded out towards the radius, is shared among the nearest of 3×3×3
   * nodes that span the radius in the given frame, and within a node among three bins by the squared components of its
   * normal. It is also shared among six bins by its curvature. A surfel is a normal, an area and a place among those six.
   */
  layoutHistogram(
    points: Address,
    surfels: Address,
    self: number,
    neighbours: Address,
    squaredDistances: Address,
    count: number,
    radius: number,
    frame: Address,
    histogram: Address,
  ): void;
  /** Writes a point's simplified point feature histogram as 36 floats. Leaves out NaN normals; spoils `neighbours`. */
  pairHistogram(
    points: Address,
    normals: Address,
    self: number,
    neighbours: Address,
    count: number,
    histogram: Address,
  ): void;
  /**
   * Writes 33 floats: the neighbours' histograms weighted by inverse squared distance, each block scaled to sum to
   * 100. They are NaN when no neighbour has a histogram.
   */
  blendHistograms(
    histograms: Address,
    neighbours: Address,
    squaredDistances: Address,
    count: number,
    squaredRadius: number,
    blend: Address,
  ): void;
  /**
   * Writes a point's shell histogram as 64 bytes; `../registration/descriptor.ts` defines it. A surfel is a normal and
   * an area. Spoils four entries past the end of `neighbours`.
   */
  shellHistogram(
    points: Address,
    surfels: Address,
    self: number,
    neighbours: Address,
    count: number,
    radius: number,
    descriptor: Address,
  ): void;
  /**
   * Merges rows of bytes, numbered from `firstIndex`, into a query's sorted list of its `keep` nearest. `rowBytes` is
   * a multiple of 8. Up to three rows past the last are read and ignored.
   */
  keepNearestRows(
    query: Address,
    rows: Address,
    rowCount: number,
    rowBytes: number,
    firstIndex: number,
    indices: Address,
    squaredDistances: Address,
    keep: number,
  ): void;
  /** Writes the dot product of a query with each row, all of floats. There are multiples of 4 rows, and of 16 bytes in each. */
  dotWithRows(query: Address, rows: Address, rowCount: number, rowBytes: number, products: Address): void;
  /**
   * Moves each query by a pose (four columns of four floats) and finds the slot of a tree that is nearest to it, or −1
   * if none is within reach. On entry `slots` holds guesses, or −1. Three points at infinity must follow the tree's.
   */
  findNearestSlots(
    points: Address,
    nodes: Address,
    boxes: Address,
    queries: Address,
    count: number,
    pose: Address,
    squaredReach: number,
    moved: Address,
    slots: Address,
    squaredDistances: Address,
  ): void;
  /**
   * Sets, in zeroed rows of bits, the pairs of matches that one rigid motion could explain. The 13 columns, padded with
   * NaN, are x, y, z of the source point, target point, source normal and target normal, and the rise of the match.
   */
  linkCompatible(
    columns: Address,
    columnBytes: number,
    count: number,
    lengthTolerance: number,
    cosineTolerance: number,
    rows: Address,
    rowBytes: number,
  ): void;
  /**
   * Among a set of matches, finds the one that is linked to most of the others, and narrows the set to those. Returns
   * it, or −1 for an empty set. `rowBytes` is a multiple of 16.
   */
  narrowToBestPartner(rows: Address, rowBytes: number, partners: Address): number;
}

export const kernels = new WebAssembly.Instance(new WebAssembly.Module(compiled)).exports as unknown as Kernels;

// The first growth detaches a buffer, at which V8 throws away all optimised code. Get that over before there is any.
kernels.memory.grow(64);

interface ArrayType<Values> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): Values;
}

type Layout = Record<string, readonly [type: ArrayType<unknown>, length: number]>;
type Arrays<Plan extends Layout> = { [Name in keyof Plan]: InstanceType<Plan[Name][0]> };

const PAGE_BYTES = 65_536;
/** Vector loads and stores may reach this far past an array's end. */
const OVERRUN_BYTES = 16;

/**
 * Lays named arrays out in this thread's scratch memory. Their contents are arbitrary, and the next call reuses the
 * memory, so finish with them before any `await` and copy results out with `slice`.
 */
export function scratch<const Plan extends Layout>(plan: Plan): Arrays<Plan> {
  let end = kernels.scratchStart();
  const placed = Object.entries(plan).map(([name, [type, length]]) => {
    const address = end;
    end += 16 * Math.ceil((length * type.BYTES_PER_ELEMENT + OVERRUN_BYTES) / 16);
    return { name, type, length, address };
  });
  const missing = end - kernels.memory.buffer.byteLength;
  if (missing > 0) kernels.memory.grow(Math.ceil((1.5 * missing) / PAGE_BYTES));
  const { buffer } = kernels.memory;
  return Object.fromEntries(
    placed.map(({ name, type, length, address }) => [name, new type(buffer, address, length)]),
  ) as Arrays<Plan>;
}

/** Where each of the scratch arrays begins. Hot loops use these, because reading `byteOffset` is slow. */
export function addressesOf<Name extends string>(arrays: Record<Name, ArrayBufferView>): Record<Name, Address> {
  return Object.fromEntries(
    Object.entries<ArrayBufferView>(arrays).map(([name, array]) => [name, array.byteOffset]),
  ) as Record<Name, Address>;
}
