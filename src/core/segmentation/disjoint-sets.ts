import { groupByKey, membersOf } from "../arrays.ts";

/** Union-find over the numbers below `count`. */
export class DisjointSets {
  private readonly parents: Int32Array;

  constructor(count: number) {
    this.parents = new Int32Array(count);
    for (let item = 0; item < count; item++) this.parents[item] = item;
  }

  /** The lowest item of a set. */
  rootOf(item: number): number {
    const { parents } = this;
    let root = item;
    while (parents[root] !== root) {
      parents[root] = parents[parents[root]];
      root = parents[root];
    }
    return root;
  }

  join(first: number, second: number): void {
    const firstRoot = this.rootOf(first);
    const secondRoot = this.rootOf(second);
    this.parents[Math.max(firstRoot, secondRoot)] = Math.min(firstRoot, secondRoot);
  }

  countSets(): number {
    return this.parents.reduce((count, parent, item) => count + Number(parent === item), 0);
  }

  /** The items of each set in rising order, and the sets in the order of their lowest items. */
  list(items: Uint32Array): Uint32Array[] {
    const setOfRoot = new Int32Array(this.parents.length).fill(-1);
    const setOfItem = new Int32Array(this.parents.length).fill(-1);
    let count = 0;
    for (let at = 0; at < items.length; at++) {
      const root = this.rootOf(items[at]);
      if (setOfRoot[root] < 0) setOfRoot[root] = count++;
      setOfItem[items[at]] = setOfRoot[root];
    }
    const groups = groupByKey(setOfItem, count);
    return Array.from({ length: count }, (_, set) => membersOf(groups, set));
  }
}
