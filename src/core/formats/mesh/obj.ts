import type { Cloud, Field } from "../../cloud/cloud.ts";
import { CHANNEL_NAMES } from "../../cloud/colours.ts";
import type { MeshOptions } from "../../cloud/mesh.ts";
import { NORMAL_FIELDS } from "../../cloud/pose.ts";
import { InputError } from "../../errors.ts";
import { ByteWindow, readTextChunks } from "../byte-window.ts";
import { Cells, NUMBER } from "../cells.ts";
import { DecimalScanner } from "../decimal.ts";
import { checkRowCount, type OnProgress, quote } from "../reading.ts";
import { ValueList } from "../value-list.ts";
import { cloudFromMesh } from "./faces.ts";

const BACKSLASH = 92;

export async function readObj(name: string, data: Blob, onProgress: OnProgress, options: MeshOptions): Promise<Cloud> {
  const cells = new Cells();
  const statements = new Statements(cells);
  await cells.read(new ByteWindow(readTextChunks(data, onProgress)), () => statements.take());
  const { coordinates, corners, sizes } = statements;
  if (coordinates.length === 0) throw new InputError("Not an OBJ file with points: no line begins with v.");
  if (corners.length > statements.closedCorners) throw new InputError("Truncated: the file ends within a face.");
  const table = { fields: statements.fields(), coordinates: coordinates.finishAsFloats() };
  return cloudFromMesh(name, table, { corners: corners.finish(), sizes: sizes.finish() }, options);
}

class Statements {
  readonly coordinates = new ValueList();
  readonly corners = new ValueList();
  readonly sizes = new ValueList();
  /** The corners of the faces that have ended. */
  closedCorners = 0;
  private readonly colours = CHANNEL_NAMES.map(() => new ValueList());
  private readonly normals = NORMAL_FIELDS.map(() => new ValueList());
  /** Whether every corner that names a normal names that of its vertex's own number. */
  private areNormalsPaired = true;
  /** What the last line began, if it ended in a backslash. */
  private continued: "face" | "other" | undefined;
  private readonly cells: Cells;
  private readonly scanner = new DecimalScanner(".", "/\\");

  constructor(cells: Cells) {
    this.cells = cells;
  }

  /** Takes the line that the cells hold. Materials, groups, lines and curves are passed over. */
  take(): void {
    const { cells, continued } = this;
    const isFace = continued ? continued === "face" : cells.beginsWith("f");
    const goesOn = cells.bytes[cells.ends[cells.count - 1] - 1] === BACKSLASH;
    this.continued = goesOn ? (isFace ? "face" : "other") : undefined;
    if (isFace) this.takeCorners(continued ? 0 : 1, goesOn);
    else if (continued) return;
    else if (cells.beginsWith("v")) this.takeVertex();
    else if (cells.beginsWith("vn"))
      for (let axis = 0; axis < 3; axis++) this.normals[axis].push(cells.number(1 + axis));
    else if (!cells.beginsWith("vt") && !/^[a-z][a-z_]+\w?$|^[gsolp]$/i.test(cells.text(0))) {
      throw cells.fault(`${quote(cells.lineText())} is not an OBJ statement.`);
    }
  }

  private takeVertex(): void {
    const { cells, coordinates, colours } = this;
    const vertex = coordinates.length / 3;
    checkRowCount(vertex + 1);
    for (let axis = 0; axis < 3; axis++) coordinates.push(cells.number(1 + axis));
    if (cells.count < 7) return;
    this.fillColours(vertex);
    for (let channel = 0; channel < 3; channel++) colours[channel].push(cells.number(4 + channel));
  }

  /** A corner is "vertex", "vertex/texture", "vertex//normal" or all three. Negative numbers count back. */
  private takeCorners(firstCell: number, goesOn: boolean): void {
    const { cells, scanner, corners } = this;
    scanner.bytes = cells.bytes;
    for (let cell = firstCell; cell < cells.count; cell++) {
      if (cells.bytes[cells.starts[cell]] === BACKSLASH) break;
      const isPlain = cells.kinds[cell] === NUMBER;
      if (!isPlain && !scanner.scan(cells.starts[cell]))
        throw cells.fault(`${quote(cells.text(cell))} is not a corner.`);
      const vertex = isPlain ? cells.values[cell] : scanner.value;
      corners.push(vertex < 0 ? this.coordinates.length / 3 + vertex : vertex - 1);
      if (isPlain || !this.areNormalsPaired || scanner.end === cells.ends[cell]) continue;
      scanner.scan(scanner.end + 1);
      if (scanner.end < cells.ends[cell] && scanner.scan(scanner.end + 1))
        this.areNormalsPaired = scanner.value === vertex;
    }
    if (goesOn) return;
    if (corners.length - this.closedCorners < 3) throw cells.fault(`${quote(cells.lineText())} has too few corners.`);
    this.sizes.push(corners.length - this.closedCorners);
    this.closedCorners = corners.length;
  }

  /** Vertices without a colour, in a file where others have one. */
  private fillColours(vertices: number): void {
    for (const list of this.colours) while (list.length < vertices) list.push(NaN);
  }

  fields(): Field[] {
    const vertices = this.coordinates.length / 3;
    const hasNormals = this.areNormalsPaired && this.normals[0].length === vertices;
    const hasColours = this.colours[0].length > 0;
    if (hasColours) this.fillColours(vertices);
    const fieldsOf = (names: readonly string[], lists: ValueList[]): Field[] =>
      names.map((name, index) => ({ name, width: 1, values: lists[index].finishAs(Float32Array) }));
    return [
      ...(hasNormals ? fieldsOf(NORMAL_FIELDS, this.normals) : []),
      ...(hasColours ? fieldsOf(CHANNEL_NAMES, this.colours) : []),
    ];
  }
}
