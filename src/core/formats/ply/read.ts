import type { Cloud, Field, Viewpoint } from "../../cloud/cloud.ts";
import type { MeshOptions } from "../../cloud/mesh.ts";
import { quaternionOf } from "../../cloud/pose.ts";
import type { Faces } from "../../cloud/triangulate.ts";
import { InputError } from "../../errors.ts";
import { checkRowsFit, checkTextEnds, readAsciiRows, readWithoutStripes } from "../ascii-rows.ts";
import { ByteWindow, readChunks } from "../byte-window.ts";
import { type PointTable, tableFromColumns } from "../columns.ts";
import { arrayTypeOf, bytesPerPoint } from "../declared-fields.ts";
import { MAX_HEADER_BYTES } from "../header-lines.ts";
import { cloudFromMesh } from "../mesh/faces.ts";
import { checkCloudSize, type OnProgress, quote, readBytes } from "../reading.ts";
import { checkRecordsFit, readRecords } from "../records.ts";
import { allocateTable, findAxes } from "../slots.ts";
import { ValueList } from "../value-list.ts";
import { type Collected, describeRows, readElement } from "./elements.ts";
import { type Element, type Header, type Property, parseHeader } from "./header.ts";
import { restoreFields, restoreViewpoint } from "./restore.ts";

export async function readPly(name: string, data: Blob, onProgress: OnProgress, options: MeshOptions): Promise<Cloud> {
  const header = parseHeader(await readBytes(data, 0, MAX_HEADER_BYTES));
  const { elements, isAscii, comments, byteLength } = header;
  const vertex = findVertexElement(header, data.size - byteLength);
  return readWithoutStripes(async (keepsDigits) => {
    const window = new ByteWindow(readChunks(data, onProgress, byteLength), header.lineCount + 1);
    let table: PointTable = { coordinates: new Float32Array(0), fields: [] };
    let lostDigits = false;
    let faces: Faces = { corners: [], sizes: [] };
    let camera: Viewpoint | undefined;
    for (const element of elements) {
      if (element === vertex) {
        ({ table, lostDigits } = await readVertices(window, vertex, isAscii, keepsDigits));
      } else if (element.name === "camera" && element.count === 1) {
        camera = viewpointOf(await readElement(window, element, isAscii, () => true));
      } else {
        const cornerList = findCornerList(element);
        const [list] = await readElement(window, element, isAscii, (property) => property === cornerList);
        if (!list || element.count === 0) continue;
        faces = { corners: list.values.finish(), sizes: list.lengths.finish() };
        if (element.name === "tristrips") faces = unrollStrips(faces);
      }
    }
    if (isAscii) await checkTextEnds(window, () => describeRows(elements.findLast(({ count }) => count > 0) ?? vertex));
    const fields = restoreFields(table.fields, comments);
    const viewpoint = restoreViewpoint(comments) ?? camera;
    return {
      cloud: cloudFromMesh(name, { coordinates: table.coordinates, fields, viewpoint }, faces, options),
      lostDigits,
    };
  });
}

/** Also checks that the file can hold the vertices, before anything is allocated. */
function findVertexElement({ elements, isAscii }: Header, bodyBytes: number): Element {
  const vertex = elements.find(({ name }) => /^(vertex|vertices|points?)$/.test(name));
  if (!vertex) {
    throw new InputError(
      `The file has no vertex element. It has ${quote(elements.map(({ name }) => name).join(" "))}.`,
    );
  }
  if (
    elements.some(({ name }) => name === "chunk") &&
    vertex.properties.some(({ name }) => name === "packed_position")
  ) {
    throw new InputError("It holds compressed Gaussian splats. Export them as an uncompressed PLY.");
  }
  const scalars = vertex.properties.filter(({ lengthType }) => !lengthType);
  findAxes(scalars, "property");
  checkCloudSize(vertex.count, bytesPerPoint(scalars));
  (isAscii ? checkRowsFit : checkRecordsFit)(bodyBytes, scalars, vertex.count);
  return vertex;
}

async function readVertices(
  window: ByteWindow,
  vertex: Element,
  isAscii: boolean,
  keepsDigits: boolean,
): Promise<{ table: PointTable; lostDigits: boolean }> {
  const { properties, count } = vertex;
  if (properties.some(({ lengthType }) => lengthType)) {
    const columns = (await readElement(window, vertex, isAscii, () => true)).flatMap((list) => fieldOf(list, isAscii));
    const axes = findAxes(columns, "property");
    const table = {
      axes: axes.map(({ values }) => values),
      fields: columns.filter((column) => !axes.includes(column)),
    };
    const isNarrow = table.axes.every((values) => values instanceof Float32Array);
    return { table: tableFromColumns(table, isNarrow ? Float32Array : Float64Array), lostDigits: false };
  }
  const table = allocateTable(properties, findAxes(properties, "property"), count, keepsDigits);
  if (isAscii) return { table, lostDigits: await readAsciiRows(window, table.slots, count) };
  await readRecords(window, table.slots, count);
  return { table, lostDigits: false };
}

/** A list of one length throughout is a wide field. Any other cannot be a field. */
function fieldOf({ property, values, lengths }: Collected, isAscii: boolean): Field[] {
  const rowLengths = lengths.finish();
  const width = rowLengths[0] ?? 1;
  if (width === 0 || rowLengths.some((length) => length !== width)) return [];
  const needsDoubles = property.type.endsWith("8") || (isAscii && /^[xyz]$/i.test(property.name));
  return [{ name: property.name, width, values: values.finishAs(needsDoubles ? Float64Array : arrayTypeOf(property)) }];
}

function findCornerList({ name, properties }: Element): Property | undefined {
  if (name !== "face" && name !== "tristrips") return undefined;
  const lists = properties.filter(({ lengthType }) => lengthType);
  return lists.find((list) => /^vertex_ind/i.test(list.name)) ?? lists[0];
}

/** In a strip, each corner makes a triangle with the two before it, wound each way in turn. A -1 begins a new one. */
function unrollStrips({ corners, sizes }: Faces): Faces {
  const triangles = new ValueList();
  for (let row = 0, at = 0; row < sizes.length; row++) {
    for (let length = 0, end = at + sizes[row]; at < end; at++) {
      length = corners[at] === -1 ? 0 : length + 1;
      if (length < 3) continue;
      triangles.push(corners[at - 1 - (length % 2)]);
      triangles.push(corners[at - 2 + (length % 2)]);
      triangles.push(corners[at]);
    }
  }
  return { sizes: new Uint8Array(triangles.length / 3).fill(3), corners: triangles.finish() };
}

/** The camera element that PCL writes: a position, and a rotation by rows. */
function viewpointOf(camera: readonly Collected[]): Viewpoint | undefined {
  const values = new Map(camera.map(({ property, values }) => [property.name, values.finish()[0]]));
  const [[x, y, z], ...rotation] = ["view_p", "x_axis", "y_axis", "z_axis"].map((prefix) =>
    ["x", "y", "z"].map((axis) => values.get(prefix + axis) ?? NaN),
  );
  const [qw, qx, qy, qz] = rotation.flat().every(Number.isFinite) ? quaternionOf(rotation) : [NaN];
  return Number.isFinite(x + y + z + qw) ? { position: [x, y, z], orientation: [qw, qx, qy, qz] } : undefined;
}
