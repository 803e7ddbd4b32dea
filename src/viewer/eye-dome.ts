import {
  Color,
  LinearSRGBColorSpace,
  type PerspectiveCamera,
  ShaderMaterial,
  type Texture,
  Vector2,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";
import { FullScreenQuad } from "three/addons/postprocessing/Pass.js";
import type { Content } from "./content.ts";

/** Boucheny 2009: a pixel darkens by how far it lies behind its neighbours, in the logarithm of depth. */
const FRAGMENT = /* glsl */ `
  uniform sampler2D colors, depths;
  uniform vec2 pixel, clip;
  uniform vec3 background;
  uniform float strength, veil;
  varying vec2 at;

  float logDepth(float depth) {
    return log2(clip.x * clip.y / (clip.y - depth * (clip.y - clip.x)));
  }

  void main() {
    float depth = texture2D(depths, at).r;
    if (depth == 1.0) {
      gl_FragColor = vec4(background, 1.0);
      return;
    }
    float own = logDepth(depth);
    float shadow = 0.0;
    for (int i = 0; i < 8; i++) {
      // Near neighbours draw outlines. Far ones, which reach across a point's flat disc, shade the surface.
      float pixels = i % 2 == 0 ? 1.0 : 4.0;
      float angle = float(i) * 0.785398;
      float other = texture2D(depths, at + pixels * pixel * vec2(cos(angle), sin(angle))).r;
      float slope = max(0.0, own - logDepth(other)) / (pixels * pixel.y);
      shadow += other == 1.0 ? 0.4 / pixels : slope / (slope + 2.5);
    }
    float light = 1.0 - min(0.62, 0.2 * shadow);
    vec3 lit = texture2D(colors, at).rgb * mix(1.0, light, strength);
    gl_FragColor = vec4(mix(lit, background, veil), 1.0);
  }
`;

const VERTEX = /* glsl */ `
  varying vec2 at;
  void main() {
    at = uv;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }
`;

/** Eye-dome lighting, which shows the shape of a cloud that has no normals. */
export class EyeDomePass {
  private readonly uniforms = {
    colors: { value: null as Texture | null },
    depths: { value: null as Texture | null },
    pixel: { value: new Vector2() },
    clip: { value: new Vector2() },
    background: { value: new Color() },
    strength: { value: 1 },
    veil: { value: 0 },
  };
  readonly material = new ShaderMaterial({
    uniforms: this.uniforms,
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    depthTest: false,
  });
  private readonly quad = new FullScreenQuad(this.material);

  /** `clouds` is what it lights, of the canvas's size. */
  constructor(clouds: WebGLRenderTarget) {
    this.uniforms.colors.value = clouds.texture;
    this.uniforms.depths.value = clouds.depthTexture;
  }

  /** In CSS pixels. */
  setSize(width: number, height: number): void {
    this.uniforms.pixel.value.set(1 / width, 1 / height);
  }

  setLook({ theme, eyeDome, veil }: Content): void {
    // The shaders pass colours through unconverted, so this one must not be converted either.
    this.uniforms.background.value.setStyle(theme.background, LinearSRGBColorSpace);
    this.uniforms.strength.value = eyeDome;
    this.uniforms.veil.value = veil;
  }

  /** Draws the clouds, lit, over the whole canvas. */
  render(renderer: WebGLRenderer, camera: PerspectiveCamera): void {
    this.uniforms.clip.value.set(camera.near, camera.far);
    this.quad.render(renderer);
  }

  dispose(): void {
    this.material.dispose();
  }
}
