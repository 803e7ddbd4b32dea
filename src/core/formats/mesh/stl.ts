import type { Cloud } from "../../cloud/cloud.ts";
import type { MeshOptions } from "../../cloud/mesh.ts";
import { InputError } from "../../errors.ts";
import { counted } from "../../text.ts";
import { ByteWindow, readChunks, readTextChunks } from "../byte-window.ts";
import { Cells } from "../cells.ts";
import { declareField, PADDING_NAME } from "../declared-fields.ts";
import { type OnProgress, quote, readBytes, truncated } from "../reading.ts";
import { readRecords } from "../records.ts";
import { ValueList } from "../value-list.ts";
import { cloudFromMesh } from "./faces.ts";
import { STL_HEADER_BYTES, stlTriangles } from "./stl-header.ts";
import { weld } from "./weld.ts";

/** The normal, the three corners, and two bytes that programs use differently. */
const RECORD = [
  declareField(PADDING_NAME, "F4", 3),
  declareField("corners", "F4", 9),
  declareField(PADDING_NAME, "U2"),
];
const SAMPLE_BYTES = 512;

export async function readStl(name: string, data: Blob, onProgress: OnProgress, options: MeshOptions): Promise<Cloud> {
  const start = await readBytes(data, 0, SAMPLE_BYTES);
  // Binary files may begin with "solid" too, but their numbers are sure to have control characters among their bytes.
  const isText = /^\s*solid/i.test(new TextDecoder().decode(start)) && start.every((byte) => byte >= 9);
  const points = await (isText ? readText(data, onProgress) : readBinary(data, start, onProgress));
  const { coordinates, corners } = weld(points);
  const sizes = new Uint8Array(corners.length / 3).fill(3);
  return cloudFromMesh(name, { coordinates, fields: [] }, { corners, sizes }, options);
}

async function readBinary(data: Blob, start: Uint8Array, onProgress: OnProgress): Promise<Float32Array> {
  if (data.size < STL_HEADER_BYTES) throw new InputError("Not an STL file: it is neither text nor has a whole header.");
  const { promised, held } = stlTriangles(start, data.size);
  if (held < promised) throw truncated(counted(promised, "triangle"), `holds ${counted(Math.floor(held), "triangle")}`);
  // Some writers leave the count at zero.
  const triangles = promised === 0 && Number.isInteger(held) ? held : promised;
  if (held >= triangles + 1) {
    throw new InputError(`The file goes on after the ${counted(promised, "triangle")} that its header promises.`);
  }
  const corners = new Float32Array(9 * triangles);
  const slots = RECORD.map((field) => ({
    field,
    values: field.name === PADDING_NAME ? undefined : corners,
    offset: 0,
    stride: field.width,
    isAxis: false,
  }));
  await readRecords(new ByteWindow(readChunks(data, onProgress, STL_HEADER_BYTES)), slots, triangles);
  return corners;
}

async function readText(data: Blob, onProgress: OnProgress): Promise<Float32Array | Float64Array> {
  const cells = new Cells();
  const points = new ValueList();
  let corners = 0;
  let isOpen = false;
  await cells.read(new ByteWindow(readTextChunks(data, onProgress)), () => {
    if (cells.beginsWith("vertex")) {
      for (let axis = 0; axis < 3; axis++) points.push(cells.number(1 + axis));
      corners++;
    } else if (cells.beginsWith("endloop")) {
      if (corners !== 3) throw cells.fault(`The facet has ${counted(corners, "vertex", "vertices")}, not 3.`);
      corners = 0;
    } else if (!cells.beginsWith("facet") && !cells.beginsWith("outer") && !cells.beginsWith("endfacet")) {
      const keyword = /^\s*(solid|end ?solid|color)/i.exec(cells.lineText())?.[1].toLowerCase();
      if (!keyword) throw cells.fault(`${quote(cells.lineText())} is not an STL statement.`);
      isOpen = !keyword.startsWith("end");
    }
  });
  if (isOpen || corners > 0) throw new InputError("Truncated: the file ends before its endsolid line.");
  return points.finishAsFloats();
}
