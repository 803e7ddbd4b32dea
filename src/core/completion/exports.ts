import { type Cloud, createCloud, type Vec3, vectorAt } from "../cloud/cloud.ts";
import { transformPoint } from "../cloud/pose.ts";
import { UsageError } from "../errors.ts";
import { cellCenter, exposedCells } from "./grid.ts";
import { surfaceNet } from "./surface-net.ts";
import { type ShapeGrid, SURFACE } from "./types.ts";

/** The centres of the cells that were seen, and of the solid ones that face the open, in the file's coordinates. */
export function shapeAsCloud(
  name: string,
  { fileFromGrid, probabilities, states }: ShapeGrid,
  threshold: number,
): Cloud {
  const exposed = new Set(exposedCells(probabilities, threshold));
  const cells = [...states.keys()].filter((cell) => states[cell] === SURFACE || exposed.has(cell));
  return createCloud(name, Float64Array.from(cells.flatMap((cell) => transformPoint(fileFromGrid, cellCenter(cell)))), {
    fields: [
      { name: "probability", width: 1, values: Float32Array.from(cells, (cell) => probabilities[cell]) },
      { name: "observed", width: 1, values: Uint8Array.from(cells, (cell) => Number(states[cell] === SURFACE)) },
    ],
  });
}

function plyLines(vertices: readonly Vec3[], faces: readonly number[][]): string[] {
  return [
    "ply",
    "format ascii 1.0",
    `element vertex ${vertices.length}`,
    ...["x", "y", "z"].map((axis) => `property double ${axis}`),
    `element face ${faces.length}`,
    "property list uchar int vertex_indices",
    "end_header",
    ...vertices.map((vertex) => vertex.join(" ")),
    ...faces.map((face) => `3 ${face.join(" ")}`),
  ];
}

function objLines(vertices: readonly Vec3[], faces: readonly number[][]): string[] {
  return [
    ...vertices.map((vertex) => `v ${vertex.join(" ")}`),
    ...faces.map((face) => `f ${face.map((vertex) => vertex + 1).join(" ")}`),
  ];
}

/** Checks that the name is a mesh format's, and gives the function that writes a shape's surface in it. */
export function meshWriter(name: string): (shape: ShapeGrid, threshold: number) => Blob {
  if (!/\.(ply|obj)$/i.test(name))
    throw new UsageError(`${name}: A mesh's name must end in .ply or .obj to be written.`);
  const linesOf = /\.ply$/i.test(name) ? plyLines : objLines;
  return ({ fileFromGrid, probabilities }, threshold) => {
    const { vertices, triangles } = surfaceNet(probabilities, threshold);
    const lines = linesOf(
      Array.from({ length: vertices.length / 3 }, (_, vertex) =>
        transformPoint(fileFromGrid, vectorAt(vertices, vertex)),
      ),
      Array.from({ length: triangles.length / 3 }, (_, face) => [...triangles.subarray(3 * face, 3 * face + 3)]),
    );
    return new Blob([`${lines.join("\n")}\n`]);
  };
}
