import { DoubleSide, NoBlending, ShaderMaterial } from "three";
import { bytesOf } from "../core/arrays.ts";
import { type OverlayLayer, packHex } from "./content.ts";

/** Values that all materials of one viewer share. */
export interface SharedUniforms {
  /** Device pixels that one unit covers at a distance of 1. */
  readonly pixelsPerUnit: { value: number };
  readonly pixelRatio: { value: number };
  readonly pointScale: { value: number };
}

const PAINT = /* glsl */ `
  uniform vec4 uniformPaint;
  #ifdef PAINTED_VERTICES
    attribute vec4 paint;
  #else
    #define paint uniformPaint
  #endif
  varying vec4 shade;
`;

const CLOUD_VERTEX = /* glsl */ `
  ${PAINT}
  uniform float diameter, pixelsPerUnit, pixelRatio, pointScale;
  uniform int firstId;
  flat varying int id;
  void main() {
    vec4 seen = modelViewMatrix * vec4(position, 1.0);
    gl_Position = paint.a == 0.0 ? vec4(2.0, 2.0, 2.0, 1.0) : projectionMatrix * seen;
    gl_PointSize = max(1.0, pointScale * clamp(diameter * pixelsPerUnit / -seen.z, 2.0 * pixelRatio, 12.0 * pixelRatio));
    id = firstId + gl_VertexID;
    shade = paint;
  }
`;

const CLOUD_FRAGMENT = /* glsl */ `
  varying vec4 shade;
  flat varying int id;
  layout(location = 1) out vec4 idBytes;
  void main() {
    #ifndef MESH
      if (length(gl_PointCoord - 0.5) > 0.52) discard;
    #endif
    idBytes = vec4(ivec4(id, id >> 8, id >> 16, id >> 24) & 255) / 255.0;
    gl_FragColor = shade;
  }
`;

const OVERLAY_VERTEX = /* glsl */ `
  ${PAINT}
  uniform float pixels, diameter, opacity, pixelsPerUnit, pixelRatio;
  #ifdef STROKES
    attribute vec3 along;
  #endif
  varying vec2 place;
  void main() {
    vec4 seen = modelViewMatrix * vec4(position, 1.0);
    #ifdef STROKES
      vec3 sideways = normalize(cross(mat3(modelViewMatrix) * normalize(along), seen.xyz));
      float pixel = -seen.z * length(modelViewMatrix[0].xyz) / pixelsPerUnit;
      seen.xyz += uv.x * 0.5 * (pixels * pixelRatio + 1.0) * pixel * sideways;
    #endif
    place = uv;
    gl_Position = projectionMatrix * seen;
    // Overlays reach past the clouds, around which the clip planes are drawn.
    gl_Position.z = 0.0;
    float size = pixels * pixelRatio;
    if (diameter > 0.0) size = clamp(diameter * pixelsPerUnit / gl_Position.w, 2.0 * pixelRatio, size);
    gl_PointSize = size * (0.3 + 0.7 * paint.a);
    shade = vec4(paint.rgb, paint.a * opacity);
  }
`;

const OVERLAY_FRAGMENT = /* glsl */ `
  uniform sampler2D cells;
  varying vec4 shade;
  varying vec2 place;
  void main() {
    gl_FragColor = shade;
    #ifdef SHEET
      gl_FragColor *= texture2D(cells, place);
    #endif
    #ifdef STROKES
      gl_FragColor.a *= min(1.0, (1.0 - abs(place.x)) / fwidth(place.x));
    #endif
    #ifdef DOTS
      gl_FragColor.a *= 1.0 - smoothstep(0.38, 0.55, length(gl_PointCoord - 0.5));
    #endif
  }
`;

export type Shape = "cloud" | "mesh" | OverlayLayer["shape"];

export function createMaterial(shape: Shape, paintedVertices: boolean, shared: SharedUniforms): ShaderMaterial {
  return new ShaderMaterial({
    uniforms: {
      ...shared,
      diameter: { value: 0 },
      pixels: { value: 1 },
      opacity: { value: 1 },
      cells: { value: null },
      firstId: { value: 0 },
      uniformPaint: { value: [1, 1, 1, 1] },
    },
    defines: {
      PAINTED_VERTICES: paintedVertices,
      MESH: shape === "mesh",
      DOTS: shape === "dots",
      STROKES: shape === "strokes",
      SHEET: shape === "sheet",
    },
    side: DoubleSide,
    forceSinglePass: true,
    ...(shape === "cloud" || shape === "mesh"
      ? { vertexShader: CLOUD_VERTEX, fragmentShader: CLOUD_FRAGMENT, blending: NoBlending }
      : { vertexShader: OVERLAY_VERTEX, fragmentShader: OVERLAY_FRAGMENT, transparent: true, depthTest: false }),
  });
}

/** Of a material without painted vertices. */
export function setPaint({ uniforms }: ShaderMaterial, hex: string): void {
  uniforms.uniformPaint.value = Array.from(bytesOf(Uint32Array.of(packHex(hex))), (byte) => byte / 255);
}
