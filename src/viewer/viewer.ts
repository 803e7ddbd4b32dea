import { WebGLRenderer } from "three";
import { add, distance } from "../core/cloud/cloud.ts";
import { CameraRig } from "./camera-rig.ts";
import type { Content, PickedPoint } from "./content.ts";
import { EyeDomePass } from "./eye-dome.ts";
import { Hud } from "./hud/hud.ts";
import { listenToInput, type Place } from "./input.ts";
import { LayerScene } from "./layer-scene.ts";
import type { SharedUniforms } from "./materials.ts";
import { pickId } from "./pick.ts";

/** Past this, more pixels cost time and show nothing new. */
const MAX_PIXEL_RATIO = 2;

/** Shows `Content` in an element. It draws only when something has changed. */
export class Viewer {
  private readonly renderer = new WebGLRenderer({ antialias: false, depth: false });
  private readonly uniforms: SharedUniforms = {
    pixelsPerUnit: { value: 1 },
    pixelRatio: { value: 1 },
    pointScale: { value: 1 },
    picking: { value: false },
  };
  private readonly clouds = new LayerScene(this.uniforms);
  private readonly overlays = new LayerScene(this.uniforms);
  private readonly eyeDome = new EyeDomePass();
  private readonly rig: CameraRig;
  private readonly hud: Hud;
  private readonly resizeObserver: ResizeObserver;
  private content: Content | null = null;
  private frameRequest = 0;

  /** Throws where the browser has no WebGL 2. `onPick` gets null for a click on the background. */
  constructor(container: HTMLElement, onPick: (point: PickedPoint | null) => void) {
    const canvas = this.renderer.domElement;
    this.renderer.autoClear = false;
    this.renderer.setClearColor(0, 0);
    Object.assign(canvas, { tabIndex: 0, role: "application", ariaLabel: "3D view" });
    container.append(canvas);
    this.rig = new CameraRig(canvas, () => this.requestDraw());
    this.hud = new Hud(container, this.rig);
    listenToInput(canvas, this.rig, {
      onClick: (place) => onPick(this.pick(place)),
      onDoubleClick: (place) => this.pivotAt(place),
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.renderer.setClearColor(0, 0);
      this.requestDraw();
    });
    this.resizeObserver = new ResizeObserver(() => this.resize(container.clientWidth, container.clientHeight));
    this.resizeObserver.observe(container);
  }

  /** Frames the clouds anew when they, their places or the way up have changed. */
  setContent(content: Content): void {
    const restage = !this.content || !hasSameStage(this.content, content);
    this.content = content;
    this.clouds.setLayers(content.clouds.map((layer) => ({ ...layer, shape: "cloud" })));
    this.overlays.setLayers(content.overlays);
    this.eyeDome.setLook(content);
    this.uniforms.pointScale.value = content.pointScale;
    if (restage) this.rig.setStage(content.clouds, content.up);
    this.requestDraw();
  }

  frame(): void {
    this.rig.frame();
  }

  /** The view as a PNG, with its labels and legends. */
  async snapshot(): Promise<Blob> {
    // The browser clears a WebGL canvas once it has been shown, so draw and copy in one go.
    this.draw();
    const { width, height } = this.renderer.domElement;
    const picture = Object.assign(document.createElement("canvas"), { width, height });
    for (const layer of [this.renderer.domElement, this.hud.canvas]) picture.getContext("2d")?.drawImage(layer, 0, 0);
    // `toBlob` waits for idle time between frames, which can take a second on a page that draws none.
    return (await fetch(picture.toDataURL())).blob();
  }

  dispose(): void {
    cancelAnimationFrame(this.frameRequest);
    this.resizeObserver.disconnect();
    this.clouds.setLayers([]);
    this.overlays.setLayers([]);
    for (const part of [this.rig.controls, this.eyeDome, this.hud, this.renderer]) part.dispose();
    this.renderer.domElement.remove();
  }

  private resize(width: number, height: number): void {
    if (width === 0 || height === 0) return;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    this.renderer.setDrawingBufferSize(width, height, ratio);
    this.eyeDome.setSize(width, height, ratio);
    this.hud.setSize(width, height, ratio);
    this.uniforms.pixelRatio.value = ratio;
    this.rig.resize(width, height);
    // Resizing has emptied the canvas, which would flash if drawing waited for the next frame.
    this.draw();
  }

  private requestDraw(): void {
    this.frameRequest ||= requestAnimationFrame(() => this.draw());
  }

  private draw(): void {
    cancelAnimationFrame(this.frameRequest);
    this.frameRequest = 0;
    if (!this.content) return;
    const { rig, renderer } = this;
    rig.update();
    this.uniforms.pixelsPerUnit.value = rig.pixelsPerUnit * renderer.getPixelRatio();
    for (const scene of [this.clouds, this.overlays]) {
      scene.matrix.copy(rig.stageFromWorld);
      scene.matrixWorldNeedsUpdate = true;
    }
    this.eyeDome.render(renderer, this.clouds, rig.camera);
    renderer.render(this.overlays, rig.camera);
    this.hud.draw(this.content);
  }

  private pick(place: Place): PickedPoint | null {
    if (this.frameRequest) this.draw();
    this.uniforms.picking.value = true;
    const draw = (): void => this.renderer.render(this.clouds, this.rig.camera);
    const id = pickId(this.renderer, this.eyeDome.target, place, draw);
    this.uniforms.picking.value = false;
    return this.clouds.pointWithId(id);
  }

  private pivotAt(place: Place): void {
    const picked = this.pick(place);
    const layer = this.content?.clouds.find(({ id }) => id === picked?.layerId);
    if (!picked || !layer) return;
    const [x, y, z] = layer.positions.subarray(3 * picked.index, 3 * picked.index + 3);
    this.rig.pivotOn(add(layer.origin, [x, y, z]));
  }
}

function hasSameStage(a: Content, b: Content): boolean {
  return (
    a.up === b.up &&
    a.clouds.length === b.clouds.length &&
    a.clouds.every(
      ({ positions, origin }, index) =>
        positions === b.clouds[index].positions && distance(origin, b.clouds[index].origin) === 0,
    )
  );
}
