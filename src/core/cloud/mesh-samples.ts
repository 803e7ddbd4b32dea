import { bytesOf, gatherRows } from "../arrays.ts";
import {
  type Cloud,
  createCloud,
  type Field,
  type FieldValues,
  type Viewpoint,
  withoutExactPositions,
} from "./cloud.ts";
import { CHANNEL_NAMES, findPackedColour } from "./colours.ts";
import { areaOf, type Mesh, TriangleShape } from "./mesh.ts";
import { NORMAL_FIELDS } from "./pose.ts";

const GOLDEN_FRACTION = (Math.sqrt(5) - 1) / 2;

/** Three vertices a sample, and the weight of each. */
interface Blend {
  readonly corners: Uint32Array;
  readonly weights: Float32Array;
}

/**
 * `count` points spread evenly over a mesh's area, with their triangles' normals. Colours are interpolated. Other
 * fields are those of the nearest corner, because labels cannot be averaged.
 */
export function sampleSurface(name: string, mesh: Mesh, count: number, viewpoint?: Viewpoint): Cloud {
  const { coordinates, normals, blend } = placeSamples(mesh, count);
  const nearest = new Uint32Array(count).map((_, sample) => nearestCorner(blend, sample));
  const isNormal = (field: Field): boolean => NORMAL_FIELDS.some((normal) => normal === field.name.toLowerCase());
  const fields = mesh.fields
    .filter((field) => !isNormal(field))
    .map((field) => {
      const values = gatherRows(field.values, field.width, nearest);
      const isChannel = field.width === 1 && CHANNEL_NAMES.some((channel) => channel === field.name.toLowerCase());
      if (field === findPackedColour(mesh.fields)) interpolate(bytesOf(field.values), 4, blend, bytesOf(values));
      else if (isChannel && typeof values[0] === "number") interpolate(field.values, 1, blend, values);
      return { ...field, values };
    });
  // Samples have no digits of their own to keep.
  const cloud = createCloud(name, coordinates, {
    viewpoint,
    fields: [...NORMAL_FIELDS.map((name, axis) => ({ name, width: 1, values: normals[axis] })), ...fields],
  });
  return withoutExactPositions(cloud);
}

/**
 * Sample k lies where the area so far, triangle after triangle and within each along its longest edge, reaches
 * (k + ½) / count of the whole. Across that edge it lies at the fraction of k·φ. This Fibonacci lattice stays even
 * however thin a triangle is.
 */
function placeSamples(mesh: Mesh, count: number): { coordinates: Float64Array; normals: Float32Array[]; blend: Blend } {
  const coordinates = new Float64Array(3 * count);
  const normals = NORMAL_FIELDS.map(() => new Float32Array(count));
  const blend = { corners: new Uint32Array(3 * count), weights: new Float32Array(3 * count) };
  const areaPerSample = areaOf(mesh) / count;
  const shape = new TriangleShape(mesh);
  const { corners, normal } = shape;
  for (let triangle = 0, sample = 0, areaBefore = 0; 3 * triangle < mesh.triangles.length; triangle++) {
    shape.measure(triangle);
    const { area, foot } = shape;
    for (; sample < count && (sample + 0.5) * areaPerSample < areaBefore + area; sample++) {
      const share = Math.min(((sample + 0.5) * areaPerSample - areaBefore) / area, 1);
      // The height at the sample, over that at the foot. The area on its nearer side grows with the square of it.
      const height = Math.sqrt(share < foot ? share / foot : (1 - share) / (1 - foot) || 0);
      const along = share < foot ? height * foot : 1 - height * (1 - foot);
      const third = height * ((sample * GOLDEN_FRACTION + 0.5) % 1);
      const second = along - third * foot;
      for (let axis = 0; axis < 3; axis++) {
        const first = mesh.coordinates[3 * corners[0] + axis];
        coordinates[3 * sample + axis] =
          first +
          second * (mesh.coordinates[3 * corners[1] + axis] - first) +
          third * (mesh.coordinates[3 * corners[2] + axis] - first);
        normals[axis][sample] = normal[axis];
        blend.corners[3 * sample + axis] = corners[axis];
      }
      blend.weights[3 * sample] = 1 - second - third;
      blend.weights[3 * sample + 1] = second;
      blend.weights[3 * sample + 2] = third;
    }
    areaBefore += area;
  }
  return { coordinates, normals, blend };
}

function nearestCorner({ corners, weights }: Blend, sample: number): number {
  let heaviest = 3 * sample;
  for (let at = heaviest + 1; at < 3 * sample + 3; at++) if (weights[at] > weights[heaviest]) heaviest = at;
  return corners[heaviest];
}

function interpolate(source: FieldValues, width: number, { corners, weights }: Blend, target: FieldValues): void {
  const isFloat = target instanceof Float32Array || target instanceof Float64Array;
  for (let sample = 0; 3 * sample < corners.length; sample++) {
    for (let column = 0; column < width; column++) {
      let value = 0;
      for (let at = 3 * sample; at < 3 * sample + 3; at++) {
        value += weights[at] * (source[corners[at] * width + column] as number);
      }
      target[sample * width + column] = isFloat ? value : Math.round(value);
    }
  }
}
