import type { Cloud } from "../../cloud/cloud.ts";
import { CHANNEL_NAMES } from "../../cloud/colours.ts";
import type { MeshOptions } from "../../cloud/mesh.ts";
import { NORMAL_FIELDS } from "../../cloud/pose.ts";
import { InputError } from "../../errors.ts";
import { counted } from "../../text.ts";
import { checkTextEnds } from "../ascii-rows.ts";
import { ByteWindow, readTextChunks } from "../byte-window.ts";
import { Cells } from "../cells.ts";
import type { PointTable } from "../columns.ts";
import { checkCloudSize, type OnProgress, quote, truncated } from "../reading.ts";
import { ValueList } from "../value-list.ts";
import { cloudFromMesh } from "./faces.ts";

/** The keyword, whose letters say what a vertex has, then the counts. ModelNet puts no line end between the two. */
const HEADER = /^\s*(?:(?<textured>ST)?C?(?<normals>N)?C?OFF)?\s*(?<vertices>\d+)\s+(?<faces>\d+)(\s+\d+)?\s*$/i;

type Header = Partial<Record<"textured" | "normals" | "vertices" | "faces", string>>;

export async function readOff(name: string, data: Blob, onProgress: OnProgress, options: MeshOptions): Promise<Cloud> {
  const window = new ByteWindow(readTextChunks(data, onProgress));
  const cells = new Cells();
  const header = await readHeader(window, cells);
  const faceCount = Number(header.faces);
  checkCloudSize(Number(header.vertices), 0);
  const table = await readVertices(window, cells, header);
  const corners = new ValueList();
  const sizes = new ValueList();
  const takeFace = (): boolean => {
    // A colour may follow the corners.
    const size = cells.wholeNumber(0);
    for (let corner = 1; corner <= size; corner++) corners.push(cells.number(corner));
    sizes.push(size);
    return sizes.length === faceCount;
  };
  if (faceCount > 0 && !(await cells.read(window, takeFace))) {
    throw truncated(counted(faceCount, "face"), `holds ${counted(sizes.length, "face")}`);
  }
  await checkTextEnds(window, () => counted(faceCount, "face"));
  return cloudFromMesh(name, table, { corners: corners.finish(), sizes: sizes.finish() }, options);
}

async function readHeader(window: ByteWindow, cells: Cells): Promise<Header> {
  let text = "";
  await cells.read(window, () => {
    text += ` ${cells.lineText().replace(/#.*/, "")}`;
    return !/^\s*[a-z]*OFF\s*$/i.test(text);
  });
  const header = HEADER.exec(text)?.groups;
  if (header) return header;
  if (/OFF\s+BINARY/i.test(text)) throw new InputError("Binary OFF is not supported. Save it as text or as PLY.");
  throw new InputError(`Not an OFF file: it begins with ${quote(text.trim())}, not OFF and its counts.`);
}

async function readVertices(window: ByteWindow, cells: Cells, header: Header): Promise<PointTable> {
  const vertexCount = Number(header.vertices);
  const coordinates = new ValueList();
  let columns: { name: string; list: ValueList }[] | undefined;
  const isComplete = await cells.read(window, () => {
    columns ??= namesOf(header, cells.count - 3).map((name) => ({ name, list: new ValueList() }));
    if (cells.count !== 3 + columns.length) {
      throw cells.fault(`${quote(cells.lineText())} has ${counted(cells.count, "value")}, not ${3 + columns.length}.`);
    }
    for (let axis = 0; axis < 3; axis++) coordinates.push(cells.number(axis));
    for (let index = 0; index < columns.length; index++) columns[index].list.push(cells.number(3 + index));
    return coordinates.length === 3 * vertexCount;
  });
  if (!isComplete) {
    throw truncated(counted(vertexCount, "vertex", "vertices"), `holds ${coordinates.length / 3}`);
  }
  return {
    coordinates: coordinates.finishAsFloats(),
    fields: (columns ?? []).map(({ name, list }, index) => ({
      name,
      width: 1,
      values: header.normals && index < 3 ? list.finishAsFloats() : list.finish(),
    })),
  };
}

/** After x, y and z come the normal, the colour and the texture coordinates. Not every file announces its colour. */
function namesOf({ normals, textured }: Header, extraValues: number): string[] {
  const before = normals ? NORMAL_FIELDS : [];
  const after = textured ? ["s", "t"] : [];
  const channels = extraValues - before.length - after.length;
  const colour =
    channels >= 3 ? [...CHANNEL_NAMES, "alpha"].slice(0, channels) : channels === 1 ? ["colour_index"] : [];
  return [...before, ...colour, ...after];
}
