import type { Cloud, Viewpoint } from "../../cloud/cloud.ts";
import { CHANNEL_NAMES } from "../../cloud/colours.ts";
import { NORMAL_FIELDS, type Pose, quaternionOf } from "../../cloud/pose.ts";
import { InputError } from "../../errors.ts";
import { counted } from "../../text.ts";
import { ByteWindow, readTextChunks } from "../byte-window.ts";
import { Cells } from "../cells.ts";
import { cloudFromTable } from "../columns.ts";
import { checkCloudSize, type OnProgress, quote, truncated } from "../reading.ts";
import { ValueList } from "../value-list.ts";
import { sampleText } from "./dialect.ts";
import { withScanNumbers } from "./scans.ts";

/** The numbers on each line of a scan's header: columns, rows, the scanner's position and axes, and a 4×4 matrix. */
const HEADER_WIDTHS = [1, 1, 3, 3, 3, 3, 4, 4, 4, 4];
const FIELD_NAMES = ["intensity", ...CHANNEL_NAMES, ...NORMAL_FIELDS];
const FIRST_NORMAL_CELL = 7;

interface Scan {
  readonly cells: number;
  readonly fileFromScan: Pose;
}

/** Reads every scan, each moved by its header's matrix. A cell of the grid at 0 0 0 is a ray that met nothing. */
export async function readPtx(name: string, data: Blob, onProgress: OnProgress): Promise<Cloud> {
  const window = new ByteWindow(readTextChunks(data, onProgress));
  const cells = new Cells(sampleText(await window.lines()).dialect);
  const points = new Points(cells);
  const scanStarts: number[] = [];
  let promised = 0;
  let viewpoint: Viewpoint | undefined;
  for (let scan = await readScanHeader(window, cells); scan; scan = await readScanHeader(window, cells)) {
    const { fileFromScan } = scan;
    viewpoint ??= viewpointOf(fileFromScan);
    scanStarts.push(points.count);
    promised += scan.cells;
    if (scan.cells === 0) continue;
    checkCloudSize(promised, 0);
    let width: number | undefined;
    const isComplete = await cells.read(window, () => {
      if (points.take(fileFromScan, width)) width = cells.filled;
      return points.count + points.misses === promised;
    });
    if (!isComplete)
      throw truncated(counted(promised, "point"), `holds ${counted(points.count + points.misses, "point")}`);
  }
  const fields = points.lists.flatMap((list, index) => {
    if (list.length === 0) return [];
    while (list.length < points.count) list.push(0);
    const isChannel = index >= 1 && index <= CHANNEL_NAMES.length;
    return { name: FIELD_NAMES[index], width: 1, values: isChannel ? list.finish() : list.finishAs(Float32Array) };
  });
  const table = withScanNumbers({ coordinates: points.coordinates.finishAsFloats(), fields, viewpoint }, scanStarts);
  const cloud = cloudFromTable(name, table);
  return { ...cloud, dropped: cloud.dropped + points.misses };
}

/** Undefined at the end of the file. */
async function readScanHeader(window: ByteWindow, cells: Cells): Promise<Scan | undefined> {
  const lines: number[][] = [];
  const isComplete = await cells.read(window, () => {
    const width = HEADER_WIDTHS[lines.length];
    if (cells.filled !== width) {
      throw cells.fault(`${quote(cells.lineText())} stands where a scan's header has ${counted(width, "number")}.`);
    }
    const values = Array.from({ length: width }, (_, at) => (width === 1 ? cells.wholeNumber(at) : cells.number(at)));
    if (!values.every(Number.isFinite)) throw cells.fault(`${quote(cells.lineText())} is not finite.`);
    return lines.push(values) === HEADER_WIDTHS.length;
  });
  if (lines.length === 0) return undefined;
  if (!isComplete) throw new InputError("Truncated: the file ends within a scan's header.");
  // The matrix acts on row vectors, so its last row is the translation.
  const matrix = lines.slice(-4);
  return { cells: lines[0][0] * lines[1][0], fileFromScan: matrix.map((_, row) => matrix.map((line) => line[row])) };
}

function viewpointOf(pose: Pose): Viewpoint {
  const [w, x, y, z] = quaternionOf(pose);
  return { position: [pose[0][3], pose[1][3], pose[2][3]], orientation: [w, x, y, z] };
}

class Points {
  count = 0;
  misses = 0;
  readonly coordinates = new ValueList();
  readonly lists = FIELD_NAMES.map(() => new ValueList());
  private readonly cells: Cells;

  constructor(cells: Cells) {
    this.cells = cells;
  }

  /** Takes the line that the cells hold. False if it is no point. `width` is that of the scan's earlier points. */
  take(pose: Pose, width: number | undefined): boolean {
    const { cells, lists } = this;
    if (cells.number(0) === 0 && cells.number(1) === 0 && cells.number(2) === 0) {
      this.misses++;
      return false;
    }
    if (width === undefined ? ![3, 4, 7, 10].includes(cells.filled) : cells.filled !== width) {
      const found = counted(cells.filled, "value");
      throw cells.fault(`${quote(cells.lineText())} has ${found}, not ${width ?? "3, 4, 7 or 10"}.`);
    }
    for (let axis = 0; axis < 3; axis++) this.coordinates.push(this.turned(pose[axis], 0) + pose[axis][3]);
    for (let cell = 3; cell < cells.filled; cell++) {
      const list = lists[cell - 3];
      // An earlier scan may have lacked the field.
      while (list.length < this.count) list.push(0);
      list.push(
        cell < FIRST_NORMAL_CELL ? cells.number(cell) : this.turned(pose[cell - FIRST_NORMAL_CELL], FIRST_NORMAL_CELL),
      );
    }
    this.count++;
    return true;
  }

  private turned(row: readonly number[], firstCell: number): number {
    const { cells } = this;
    return (
      row[0] * cells.number(firstCell) + row[1] * cells.number(firstCell + 1) + row[2] * cells.number(firstCell + 2)
    );
  }
}
