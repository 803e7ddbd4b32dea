import { concatenate } from "../arrays.ts";
import { boundsOf, type Cloud, createCloud } from "../cloud/cloud.ts";
import { createRandom } from "../random.ts";
import { between } from "./between.ts";
import { generateRoomScans } from "./room.ts";

const EXAMPLE_POINTS = 150_000;
const STRAY_SHARE = 0.01;
/** Metres beyond the room up to which strays are scattered. */
const STRAY_MARGIN = 0.3;
const STRAY_COLOR = 0xff8c8c8c;

/** A scan of a furnished room, in metres and in colour, followed by stray points scattered through it. */
export function generateNoisyScan(seed: number, points = EXAMPLE_POINTS): { cloud: Cloud; strays: number } {
  const [{ cloud: scan }] = generateRoomScans({ seed, stations: 1, points });
  const random = createRandom(seed);
  const { min, max } = boundsOf(scan.positions);
  const strays = Math.round(STRAY_SHARE * scan.count);
  const scattered = Float32Array.from({ length: 3 * strays }, (_, at) =>
    between(random, min[at % 3] - STRAY_MARGIN, max[at % 3] + STRAY_MARGIN),
  );
  const colors = concatenate([scan.fields[0].values as Uint32Array, new Uint32Array(strays).fill(STRAY_COLOR)]);
  const fields = [{ name: "rgb", width: 1, values: colors }];
  return { cloud: createCloud("noisy-room", concatenate([scan.positions, scattered]), { fields }), strays };
}
