import type { Cloud } from "../../cloud/cloud.ts";
import { type MeshOptions, samplesFor } from "../../cloud/mesh.ts";
import { sampleSurface } from "../../cloud/mesh-samples.ts";
import { type Faces, triangulate } from "../../cloud/triangulate.ts";
import { InputError } from "../../errors.ts";
import { counted } from "../../text.ts";
import { cloudFromTable, type PointTable } from "../columns.ts";

/** The cloud of a file that may have faces: its vertices, or samples of its surface. */
export function cloudFromMesh(name: string, table: PointTable, faces: Faces, options: MeshOptions): Cloud {
  if (faces.sizes.length === 0) return cloudFromTable(name, table);
  const counts = { vertices: table.coordinates.length / 3, faces: faces.sizes.length };
  checkCorners(faces, counts.vertices);
  if (options.mesh !== "vertices") {
    const mesh = { ...table, triangles: triangulate(table.coordinates, faces) };
    const samples = samplesFor(mesh, options.spacing);
    if (samples > 0) {
      const cloud = sampleSurface(name, mesh, samples, table.viewpoint);
      // Made last, since that moves the vertices' values about. It also refuses coordinates that are too large.
      return { ...cloud, dropped: cloudFromTable(name, table).dropped, mesh: counts };
    }
  }
  return { ...cloudFromTable(name, table), mesh: counts };
}

function checkCorners({ corners, sizes }: Faces, vertices: number): void {
  for (let face = 0, at = 0; face < sizes.length; face++) {
    for (const end = at + sizes[face]; at < end; at++) {
      const vertex = corners[at];
      if (Number.isInteger(vertex) && vertex >= 0 && vertex < vertices) continue;
      throw new InputError(
        `Face ${face + 1} refers to a vertex that the file lacks: it has ${counted(vertices, "vertex", "vertices")}.`,
      );
    }
  }
}
