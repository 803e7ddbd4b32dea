import { Vector3, WebGLRenderer } from "three";
import { distance } from "../core/cloud/cloud.ts";
import { CameraRig } from "./camera-rig.ts";
import type { CloudLayer, Content, PickedPoint } from "./content.ts";
import type { DragHandles } from "./drag-handles.ts";
import { EyeDomePass } from "./eye-dome.ts";
import { Hud } from "./hud/hud.ts";
import { listenToInput, type Place } from "./input.ts";
import { worldFromLayer } from "./layer-matrix.ts";
import { LayerScene } from "./layer-scene.ts";
import type { SharedUniforms } from "./materials.ts";
import { pickId } from "./pick.ts";

/** Past this, more pixels cost time and show nothing new. */
const MAX_PIXEL_RATIO = 2;

export interface ViewerEvents {
  /** Gets null for a click on the background. */
  readonly onPick: (point: PickedPoint | null) => void;
  /** After a double click on a point. Its first click has been given to `onPick`. */
  readonly onPivot: () => void;
  readonly onCameraMove: () => void;
  readonly onFailure: (error: unknown) => void;
}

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
  private readonly events: ViewerEvents;
  private content: Content | null = null;
  private handles: DragHandles | null = null;
  private handlesRequest: Promise<void> | null = null;
  /** All that the last capture of the clouds depended on. Empty once it is spoilt. */
  private captured: readonly unknown[] = [];
  private frameRequest = 0;

  /** Throws where the browser has no WebGL 2. */
  constructor(container: HTMLElement, events: ViewerEvents) {
    this.events = events;
    const canvas = this.renderer.domElement;
    this.renderer.autoClear = false;
    this.renderer.setClearColor(0, 0);
    Object.assign(canvas, { tabIndex: 0, role: "application" });
    container.append(canvas);
    this.rig = new CameraRig(canvas, () => {
      this.requestDraw();
      events.onCameraMove();
    });
    this.hud = new Hud(container, this.rig);
    listenToInput(canvas, this.rig, {
      onClick: (place) => events.onPick(this.pick(place)),
      onDoubleClick: (place) => this.pivotAt(place),
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.renderer.setClearColor(0, 0);
      this.captured = [];
      this.requestDraw();
    });
    this.resizeObserver = new ResizeObserver(() => this.resize(container.clientWidth, container.clientHeight));
    this.resizeObserver.observe(container);
  }

  /** Returns to the first view when the framed clouds, their origins or the way up have changed. */
  setContent(content: Content): void {
    const before = this.content;
    this.content = content;
    this.renderer.domElement.ariaLabel = content.heading ? `3D view: ${content.heading.title}` : "3D view";
    this.clouds.setLayers(content.clouds.map((layer) => ({ ...layer, shape: "cloud" })));
    this.overlays.setLayers(content.overlays);
    this.eyeDome.setLook(content);
    this.uniforms.pointScale.value = content.pointScale;
    const [framed, framedBefore] = [content, before].map((shown) => shown?.framed ?? shown?.clouds ?? []);
    if (before?.up !== content.up || !areSameClouds(framed, framedBefore))
      this.rig.setStage(framed, content.up, content.fromAbove);
    else if (framed.some(({ pose }, index) => pose !== framedBefore[index].pose)) this.rig.follow(framed);
    if (content.handles) this.handlesRequest ??= this.loadHandles().catch(this.events.onFailure);
    this.requestDraw();
  }

  frame(): void {
    this.rig.frame(this.content?.clouds ?? []);
  }

  lookLike(other: Viewer): void {
    this.rig.copy(other.rig);
    this.requestDraw();
  }

  /** The view and its labels and legends, bottom first. Copy them at once: the browser clears a WebGL canvas soon. */
  drawCanvases(): HTMLCanvasElement[] {
    this.draw();
    return [this.renderer.domElement, this.hud.canvas];
  }

  dispose(): void {
    this.content = null;
    this.resizeObserver.disconnect();
    this.clouds.setLayers([]);
    this.overlays.setLayers([]);
    for (const part of [this.handles, this.rig.controls, this.eyeDome, this.hud, this.renderer]) part?.dispose();
    // A page may hold only so many contexts, and collecting one can take long.
    this.renderer.forceContextLoss();
    this.renderer.domElement.remove();
  }

  private async loadHandles(): Promise<void> {
    const { DragHandles } = await import("./drag-handles.ts");
    this.handles = new DragHandles(this.rig, this.renderer.domElement, () => this.requestDraw());
    this.requestDraw();
  }

  private resize(width: number, height: number): void {
    if (width === 0 || height === 0) return;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    this.renderer.setDrawingBufferSize(width, height, ratio);
    this.eyeDome.setSize(width, height, ratio);
    this.captured = [];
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
    rig.update(this.content.clouds);
    this.uniforms.pixelsPerUnit.value = rig.pixelsPerUnit * renderer.getPixelRatio();
    for (const scene of [this.clouds, this.overlays]) {
      scene.matrix.copy(rig.stageFromWorld);
      scene.matrixWorldNeedsUpdate = true;
    }
    this.captureClouds(this.content);
    this.eyeDome.render(renderer, rig.camera);
    renderer.render(this.overlays, rig.camera);
    this.handles?.render(renderer, this.content.handles);
    this.hud.draw(this.content);
  }

  /** Drawing the clouds is most of a frame's cost, and many frames change only labels or overlays. */
  private captureClouds({ clouds, pointScale }: Content): void {
    const { camera, stageFromWorld } = this.rig;
    const matrices = [camera.matrixWorld, camera.projectionMatrix, stageFromWorld, ...clouds.map(worldFromLayer)];
    const inputs = [
      pointScale,
      ...matrices.flatMap(({ elements }) => elements),
      ...clouds.flatMap(({ positions, paint, diameter }) => [positions, paint, diameter]),
    ];
    if (inputs.length === this.captured.length && inputs.every((input, at) => input === this.captured[at])) return;
    this.eyeDome.capture(this.renderer, this.clouds, camera);
    this.captured = inputs;
  }

  private pick(place: Place): PickedPoint | null {
    if (this.frameRequest) this.draw();
    this.uniforms.picking.value = true;
    const draw = (): void => this.renderer.render(this.clouds, this.rig.camera);
    const id = pickId(this.renderer, this.eyeDome.target, place, draw);
    this.uniforms.picking.value = false;
    this.captured = [];
    return this.clouds.pointWithId(id);
  }

  private pivotAt(place: Place): void {
    const picked = this.pick(place);
    const layer = this.content?.clouds.find(({ id }) => id === picked?.layerId);
    if (!picked || !layer) return;
    const point = new Vector3().fromArray(layer.positions, 3 * picked.index);
    this.rig.pivotOn(point.applyMatrix4(worldFromLayer(layer)).toArray());
    this.events.onPivot();
  }
}

function areSameClouds(a: readonly CloudLayer[], b: readonly CloudLayer[]): boolean {
  return (
    a.length === b.length &&
    a.every(
      ({ positions, origin }, index) => positions === b[index].positions && distance(origin, b[index].origin) === 0,
    )
  );
}
