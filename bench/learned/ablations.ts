import type { JobOptions } from "../../src/index.ts";
import { loadModelNet, modelNetClasses } from "../modelnet.ts";
import { withPool } from "../programs.ts";
import { printTable } from "../report.ts";
import { FEW_SHAPES, PAPER_HEADER, paperCells, score, testShapes } from "./entrants.ts";

/** The paper's inputs, pointer, loss and pairs, as the MLP head can work with no others. */
const COMMON: JobOptions<"fitAligner"> = { inputs: "absolute", crop: 0, noise: 0, epochs: 4, width: 32 };

const CHANGES: Record<string, JobOptions<"fitAligner">> = {
  "DGCNN, SVD, width 32": {},
  "PointNet embedding": { embedding: "pointnet" },
  "MLP head": { head: "mlp" },
  "Width 64": { width: 64 },
};

export function measureAblations(): Promise<void> {
  return withPool(1, async (pool) => {
    const shapes = loadModelNet("modelnet40-train-0", modelNetClasses("modelnet40-train-0"), 40);
    const tests = testShapes();
    const rows = [];
    for (const variant of ["v1", "v2"] as const) {
      for (const [name, change] of Object.entries(CHANGES)) {
        const { result: weights } = await pool.run("fitAligner", { shapes }, { ...COMMON, variant, ...change });
        const entrant = { name, weights, options: { method: `dcp-${variant}` }, shapes: FEW_SHAPES } as const;
        rows.push([`${variant}: ${name}`, ...paperCells(await score(pool, entrant, tests, "clean"))]);
      }
    }
    printTable(`Ablations, each trained for ${COMMON.epochs} epochs`, ["", ...PAPER_HEADER], rows);
  });
}
