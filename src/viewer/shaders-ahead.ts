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
export async function compileAhead(
  renderer: WebGLRenderer,
  target: WebGLRenderTarget | null,
  materials: readonly Material[],
): Promise<void> {
  const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(new Float32Array(), 3));
  renderer.setRenderTarget(target);
  const samples = new Group().add(...materials.map((material) => new Mesh(geometry, material)));
  const compiled = renderer.compileAsync(samples, new Camera());
  renderer.setRenderTarget(null);
  await compiled;
  await finished(renderer.getContext() as WebGL2RenderingContext);
  // The first look at a program is slow too.
  if (renderer.domElement.isConnected) for (const program of renderer.info.programs ?? []) program.getUniforms();
}

/** Not every driver can say whether a shader is ready, but each says when it has done all that it was given. */
async function finished(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED)
    await new Promise(requestAnimationFrame);
  gl.deleteSync(fence);
}
