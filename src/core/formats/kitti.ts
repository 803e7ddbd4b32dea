import { quantile } from "../arrays.ts";
import { AXES, type Cloud } from "../cloud/cloud.ts";
import { InputError } from "../errors.ts";
import { counted } from "../text.ts";
import { ByteWindow, readChunks } from "./byte-window.ts";
import { cloudFromTable } from "./columns.ts";
import { declareField } from "./declared-fields.ts";
import { checkCloudSize, type OnProgress, readBytes } from "./reading.ts";
import { readRecords } from "./records.ts";
import { allocateTable } from "./slots.ts";

const SAMPLE_BYTES = 1 << 14;
const EXPECTED = "A KITTI scan is four float32 a point: x, y, z and reflectance.";
/** The values a point in KITTI, in nuScenes, and in other dumps of floats that must not be mistaken for those. */
const KITTI_WIDTH = 4;
const NUSCENES_WIDTH = 5;
const WIDTHS = [KITTI_WIDTH, NUSCENES_WIDTH, 3, 6, 7];
/** Bytes that are not floats read as numbers of any size, and text as tiny or huge ones. */
const LEAST_MAGNITUDE = 1e-3;
const MOST_MAGNITUDE = 1e7;
/** Too few points to show which values belong together. */
const LEAST_COMPARED_VALUES = 200;

export async function readKitti(name: string, data: Blob, onProgress: OnProgress): Promise<Cloud> {
  const width = await findKittiWidth(data);
  if (data.size % (4 * width) !== 0) {
    throw new InputError(
      `Its ${counted(data.size, "byte")} are not a whole number of points: it is truncated, or no scan. ${EXPECTED}`,
    );
  }
  const fields = [...AXES, "intensity", "ring"].slice(0, width).map((field) => declareField(field, "F4"));
  const rows = data.size / (4 * width);
  checkCloudSize(rows, 4 * width);
  const table = allocateTable(fields, fields.slice(0, 3), rows);
  await readRecords(new ByteWindow(readChunks(data, onProgress)), table.slots, rows);
  return cloudFromTable(name, table);
}

/** The values a point. The format has no header, so only its numbers can show that a file is something else. */
export async function findKittiWidth(data: Blob): Promise<number> {
  const bytes = await readBytes(data, 0, SAMPLE_BYTES);
  const values = new Float32Array(bytes.buffer, 0, bytes.length >> 2);
  const magnitudes = values.filter((value) => value !== 0 && Number.isFinite(value)).map(Math.abs);
  if (!(quantile(magnitudes, 0.5) > LEAST_MAGNITUDE && quantile(magnitudes, 0.99) < MOST_MAGNITUDE)) {
    throw new InputError(`Its bytes are not the coordinates of a scan. ${EXPECTED}`);
  }
  // Each value is most like the one a whole number of points before it.
  const steps = WIDTHS.map((width) => (values.length < LEAST_COMPARED_VALUES ? 0 : meanStep(values, width)));
  const best = steps.findIndex((step) => step <= 1.2 * Math.min(...steps));
  const width = WIDTHS[best];
  if (width !== KITTI_WIDTH && width !== NUSCENES_WIDTH) {
    throw new InputError(`It seems to have ${width} values a point. ${EXPECTED} Save other arrays as .npy.`);
  }
  if (values.some((value, index) => index % width === 3 && value < 0)) {
    throw new InputError(`Every fourth value should be a reflectance, but some are negative. ${EXPECTED}`);
  }
  return width;
}

function meanStep(values: Float32Array, width: number): number {
  let sum = 0;
  for (let at = width; at < values.length; at++) {
    const step = Math.abs(values[at] - values[at - width]);
    // The root keeps a few wild values from deciding.
    if (step < MOST_MAGNITUDE) sum += Math.sqrt(step);
  }
  return sum / (values.length - width);
}
