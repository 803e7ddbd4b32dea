import {
  BufferAttribute,
  BufferGeometry,
  Camera,
  Group,
  type Material,
  Mesh,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from "three";

/**
 * Compiles shaders in the background, for drawing into `target`. Left to the first frame, that would hold up the page.
 * three.js keeps them for all like materials until these ones are disposed of.
 */
export function compileAhead(
  renderer: WebGLRenderer,
  target: WebGLRenderTarget | null,
  materials: readonly Material[],
): Promise<unknown> {
  const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(new Float32Array(), 3));
  renderer.setRenderTarget(target);
  const samples = new Group().add(...materials.map((material) => new Mesh(geometry, material)));
  const compiled = renderer.compileAsync(samples, new Camera());
  renderer.setRenderTarget(null);
  return compiled;
}
