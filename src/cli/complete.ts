import { type Command, InvalidArgumentError } from "commander";
import type { WorkerPool } from "../../workers/client.node.ts";
import { shapeOf, type Vec3 } from "../core/cloud/cloud.ts";
import { meshWriter, shapeAsCloud } from "../core/completion/exports.ts";
import { type ClassProbability, type ShapeGrid, SPAN, type View } from "../core/completion/types.ts";
import { UsageError } from "../core/errors.ts";
import { parseDecimal } from "../core/formats/decimal.ts";
import { cloudWriter } from "../core/formats/formats.ts";
import type { Weights } from "../core/neural/weights.ts";
import { JOBS } from "../jobs/jobs.ts";
import { fileOnDisk, listCloudFiles } from "./cloud-files.ts";
import { readCloudFile } from "./input.ts";
import { addFlags, addJobCommand, optionsFor, withWorkers } from "./job-command.ts";
import { numberedNames, prepareFile } from "./output.ts";
import { formatPoint, formatShare, Report, showProgress } from "./report.ts";
import { readWeightsFile } from "./weights-input.ts";

interface CompleteFlags {
  readonly viewpoint?: Vec3[];
  readonly output?: string;
  readonly mesh?: boolean;
  readonly nextView?: boolean;
  readonly together?: boolean;
  readonly threshold: number;
  readonly weights?: string;
}

const LEAST_SHOWN_PROBABILITY = 0.01;

function describeClasses(file: string, classes: readonly ClassProbability[]): string {
  const shown = classes.filter(({ probability }, rank) => rank === 0 || probability >= LEAST_SHOWN_PROBABILITY);
  return `${file}: ${shown
    .slice(0, 4)
    .map(({ name, probability }) => `${name} ${formatShare(probability)}`)
    .join(", ")}`;
}

function parseViewpoint(text: string, earlier: Vec3[] = []): Vec3[] {
  const [x, y, z, ...more] = text
    .trim()
    .split(/\s*,\s*|\s+/)
    .map((part) => parseDecimal(part) ?? Number.NaN);
  if (more.length > 0 || ![x, y, z].every(Number.isFinite))
    throw new InvalidArgumentError("Give three numbers, as in 2,-1,1.5.");
  return [...earlier, [x, y, z]];
}

/** Lists the files and reads the weights, and does the work only if those can be used. */
function withShapeNets(
  command: Command,
  sources: readonly string[],
  work: (pool: WorkerPool, report: Report, files: string[], weights: Weights | undefined) => Promise<void>,
): Promise<void> {
  return withWorkers(command, async (pool) => {
    const report = new Report(command);
    const { weights: path } = command.opts<CompleteFlags>();
    const weights = path === undefined ? undefined : await report.attempt(path, () => readWeightsFile(path));
    if (path === undefined || weights) await work(pool, report, await listCloudFiles(sources), weights);
  });
}

function addShapeNetsCommand(program: Command, name: "complete" | "classify"): Command {
  return addJobCommand(program, name, JOBS[name])
    .argument("<file...>", "Clouds or meshes of one object each, or folders or zips of them")
    .option("--weights <file>", "Weights from fit shapenets, instead of the shipped ones");
}

export function addClassify(program: Command): void {
  const command = addShapeNetsCommand(program, "classify");
  command.action((sources: string[]) =>
    withShapeNets(command, sources, async (pool, report, files, weights) => {
      for (const file of files) {
        await report.attempt(file, async () => {
          const input = { cloud: shapeOf(await readCloudFile(file)), weights };
          const { result, ms } = await pool.run("classify", input, optionsFor(command, JOBS.classify.options));
          report.result({ file, classes: result.classes, up: result.up }, ms, [describeClasses(file, result.classes)]);
        });
      }
    }),
  );
}

async function prepareShapeOutput(
  path: string,
  inputs: readonly string[],
  { mesh, threshold }: CompleteFlags,
): Promise<(shape: ShapeGrid) => Promise<void>> {
  const encode = mesh || /\.obj$/i.test(path) ? meshWriter(path) : pointsWriter(path);
  const write = await prepareFile(path, inputs);
  return (shape) => write(encode(shape, threshold));
}

function pointsWriter(path: string): (shape: ShapeGrid, threshold: number) => Blob {
  const encode = cloudWriter(path);
  return (shape, threshold) => encode(shapeAsCloud(path, shape, threshold));
}

export function addComplete(program: Command): void {
  const command = addFlags(addShapeNetsCommand(program, "complete"), JOBS.shapeAsCloud.options)
    .option("--viewpoint <x,y,z>", "Where the sensor stood: once for all files, or once for each", parseViewpoint)
    .option("--together", "The files are views of one object, in one frame")
    .option("--next-view", "Also find where to scan next")
    .option("-o, --output <file>", "PCD, PLY, LAS or CSV file for the completed points, or OBJ for a mesh")
    .option("--mesh", "Write a PLY output as a mesh");

  command.action((sources: string[], flags: CompleteFlags) =>
    withShapeNets(command, sources, async (pool, report, files, weights) => {
      const { viewpoint: given = [], together, nextView } = flags;
      if (given.length > (together ? 0 : 1) && given.length !== files.length) {
        throw new UsageError(
          `Give --viewpoint ${together ? "" : "once, or "}once for each of the ${files.length} files.`,
        );
      }
      if (flags.mesh && flags.output === undefined) throw new UsageError("--mesh needs -o, the file to write.");
      const scans = files.map((file, index) => ({ file, viewpoint: given[index] ?? given[0] }));
      const objects = together ? [scans] : scans.map((scan) => [scan]);
      const inputs = [...(await Promise.all(files.map(fileOnDisk))), ...(flags.weights ? [flags.weights] : [])];
      const outputs = numberedNames(flags.output, objects.length);
      const options = optionsFor(command, JOBS.complete.options);

      for (const [index, object] of objects.entries()) {
        const [{ file }, output] = [object[0], outputs.at(index)];
        await report.attempt(file, async () => {
          const save = output === undefined ? undefined : await prepareShapeOutput(output, inputs, flags);
          const views: View[] = [];
          for (const { file, viewpoint } of object)
            views.push({ cloud: shapeOf(await readCloudFile(file)), viewpoint });
          const { result: completion, ms } = await pool.run("complete", { views, weights }, options, {
            onProgress: showProgress,
          });
          const plan = nextView
            ? await pool.run("nextView", { completion, weights }, { device: options.device })
            : null;
          await save?.(completion);

          const { classes, viewpoints, up, cellSize } = completion;
          const best = plan?.result.candidates[0];
          const values = {
            file,
            classes,
            nextView: best?.position ?? null,
            gain: best?.gain ?? null,
            viewpoints,
            up,
            cellSize,
            output,
          };
          const place = (point: Vec3): string => formatPoint(point, 100 * SPAN * cellSize);
          report.result(values, ms + (plan?.ms ?? 0), [
            describeClasses(file, classes),
            ...viewpoints.map(
              ({ position, source, visibleShare }) =>
                `  Viewpoint (${source}) ${place(position)}, which sees ${formatShare(visibleShare)} of the points`,
            ),
            ...(best ? [`  Scan next from ${place(best.position)}`] : []),
            ...(output ? [`  Wrote ${output}`] : []),
          ]);
        });
      }
    }),
  );
}
