/** How well found classes agree with known labels. */
export interface Agreement {
  /** The segments of each label (row) in each class (column). */
  readonly confusion: number[][];
  /** The best one-to-one matching. −1 for a label that gets no class. */
  readonly topicOfLabel: number[];
  /** The share of the labelled segments that are in their label's class. */
  readonly accuracy: number;
}

/** Labels and classes are numbered from 0. A segment with a negative label is left out. */
export function compareWithLabels(
  labelOfSegment: readonly number[],
  topicOfSegment: readonly number[],
  topics: number,
): Agreement {
  const labels = labelOfSegment.reduce((most, label) => Math.max(most, label + 1), 0);
  const confusion = Array.from({ length: labels }, () => new Array<number>(topics).fill(0));
  const labelled = [...labelOfSegment.entries()].filter(([, label]) => label >= 0);
  for (const [segment, label] of labelled) confusion[label][topicOfSegment[segment]]++;
  const topicOfLabel = matchRows(confusion, topics);
  const right = topicOfLabel.reduce((sum, topic, label) => sum + (confusion[label][topic] ?? 0), 0);
  return { confusion, topicOfLabel, accuracy: right / labelled.length };
}

/** The column of each row, none used twice, with the greatest sum. −1 where columns run out. The Hungarian method. */
function matchRows(gains: readonly (readonly number[])[], columns: number): number[] {
  const rows = gains.length;
  if (rows > columns) {
    const rowOfColumn = matchRows(
      Array.from({ length: columns }, (_, column) => gains.map((row) => row[column])),
      rows,
    );
    return gains.map((_, row) => rowOfColumn.indexOf(row));
  }
  const rowPrices = new Float64Array(rows);
  // One more column stands for the row that is being placed.
  const columnPrices = new Float64Array(columns + 1);
  const rowOfColumn = new Int32Array(columns + 1).fill(-1);
  for (let newRow = 0; newRow < rows; newRow++) {
    const slack = new Float64Array(columns + 1).fill(Infinity);
    const cameFrom = new Int32Array(columns + 1);
    const reached = new Set<number>();
    rowOfColumn[columns] = newRow;
    let column = columns;
    while (rowOfColumn[column] >= 0) {
      reached.add(column);
      const row = rowOfColumn[column];
      let next = -1;
      for (let other = 0; other < columns; other++) {
        if (reached.has(other)) continue;
        const cost = -gains[row][other] - rowPrices[row] - columnPrices[other];
        if (cost < slack[other]) [slack[other], cameFrom[other]] = [cost, column];
        if (next < 0 || slack[other] < slack[next]) next = other;
      }
      const step = slack[next];
      for (const used of reached) {
        rowPrices[rowOfColumn[used]] += step;
        columnPrices[used] -= step;
      }
      for (let other = 0; other < columns; other++) slack[other] -= step;
      column = next;
    }
    for (; column !== columns; column = cameFrom[column]) rowOfColumn[column] = rowOfColumn[cameFrom[column]];
  }
  return gains.map((_, row) => rowOfColumn.indexOf(row));
}
