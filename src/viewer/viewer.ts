import { type Material, Vector3, WebGLRenderer } from "three";
import { CameraRig, type Projection, type Stance } from "./camera-rig.ts";
import { CloudPicture } from "./cloud-picture.ts";
import type { CloudLayer, Content, PickedPoint } from "./content.ts";
import type { DragHandles } from "./drag-handles.ts";
import { EyeDomePass } from "./eye-dome.ts";
import { Hud } from "./hud/hud.ts";
import { listenToInput, type Place } from "./input.ts";
import { worldFromLayer } from "./layer-matrix.ts";
import { createMaterial, type Shape, type SharedUniforms } from "./materials.ts";
import { OverlayScene } from "./overlay-scene.ts";
import { compileAhead } from "./shaders-ahead.ts";

/** Past this, more pixels cost time and show nothing new. */
const MAX_PIXEL_RATIO = 2;
/** While points are being added, the canvas is redrawn when they have grown by this factor. */
const VISIBLE_GROWTH = 1.3;

export interface ViewerEvents {
  /** Gets null for a click on the background. */
  readonly onPick: (point: PickedPoint | null) => void;
  /** After a double click on a point. Its first click has been given to `onPick`. */
  readonly onPivot: () => void;
  readonly onCameraMove: () => void;
  readonly onDraw: (projection: Projection) => void;
  /** The viewer is of no further use. */
  readonly onContextLost: () => void;
  readonly onFailure: (error: unknown) => void;
}

/** Shows `Content` in an element. It draws only when something has changed. */
export class Viewer {
  readonly rig: CameraRig;
  /** Once it has resolved, the first drawing is quick. */
  readonly ready: Promise<unknown>;
  private readonly renderer = new WebGLRenderer({ antialias: false, depth: false });
  private readonly uniforms: SharedUniforms = {
    pixelsPerUnit: { value: 1 },
    pixelRatio: { value: 1 },
    pointScale: { value: 1 },
  };
  private readonly clouds = new CloudPicture(this.renderer, this.uniforms);
  private readonly overlays = new OverlayScene(this.uniforms);
  private readonly eyeDome = new EyeDomePass(this.clouds.target);
  private readonly hud: Hud;
  private readonly resizeObserver: ResizeObserver;
  private readonly events: ViewerEvents;
  private content: Content | null = null;
  private handles: DragHandles | null = null;
  private handlesRequest: Promise<void> | null = null;
  /** The share of the points that the canvas shows. Zero when it is out of date. */
  private shown = 0;
  private frameRequest = 0;

  /** Throws where the browser has no WebGL 2. */
  constructor(container: HTMLElement, events: ViewerEvents) {
    this.events = events;
    const canvas = this.renderer.domElement;
    this.renderer.autoClear = false;
    this.renderer.setClearColor(0, 0);
    Object.assign(canvas, { tabIndex: 0, role: "application", hidden: true });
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
    canvas.addEventListener("webglcontextlost", () => this.content && events.onContextLost());
    this.resizeObserver = new ResizeObserver(() => this.resize(container.clientWidth, container.clientHeight));
    this.ready = this.prepare(container);
  }

  /** A new subject is seen from the first view, or from `earlier` if that was a view of it. */
  setContent(content: Content, earlier?: Stance): void {
    const before = this.content;
    this.content = content;
    this.renderer.domElement.hidden = false;
    this.renderer.domElement.ariaLabel = content.heading ? `3D view: ${content.heading.title}` : "3D view";
    this.clouds.setLayers(content.clouds);
    this.overlays.setLayers(content.overlays);
    this.eyeDome.setLook(content);
    this.uniforms.pointScale.value = content.pointScale;
    const [framed, framedBefore] = [content, before].map((shown) => shown?.framed ?? shown?.clouds ?? []);
    const subject = `${content.up} ${content.subject ?? framed.map(describeLayer).join()}`;
    if (subject !== this.rig.subjectName) {
      this.rig.setStage(subject, framed, content);
      if (earlier?.subject === subject) this.rig.takeStance(earlier);
    } else if (!areInSamePlaces(framed, framedBefore)) {
      this.rig.follow(framed);
    }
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

  /** Whether it shows every point of its content. */
  get isComplete(): boolean {
    return this.shown === 1;
  }

  /** The view and its labels and legends, bottom first. Copy them at once: the browser clears a WebGL canvas soon. */
  drawCanvases(): HTMLCanvasElement[] {
    this.shown = 0;
    this.draw();
    return [this.renderer.domElement, this.hud.canvas];
  }

  dispose(): void {
    this.content = null;
    this.resizeObserver.disconnect();
    this.overlays.setLayers([]);
    const { handles, rig, clouds, eyeDome, hud, renderer } = this;
    for (const part of [handles, rig.controls, clouds, eyeDome, hud, renderer]) part?.dispose();
    // A page may hold only so many contexts, and collecting one can take long.
    setTimeout(() => renderer.getContext().isContextLost() || renderer.forceContextLoss());
    renderer.domElement.remove();
  }

  private async prepare(container: HTMLElement): Promise<void> {
    const { renderer, uniforms } = this;
    const samples = (shape: Shape): Material[] =>
      [false, true].map((painted) => createMaterial(shape, painted, uniforms));
    // Making the context has taken long enough for one task.
    await new Promise(requestAnimationFrame);
    if (!renderer.domElement.isConnected) return;
    await Promise.all([
      compileAhead(renderer, this.clouds.target, samples("cloud")),
      compileAhead(renderer, null, [
        this.eyeDome.material,
        ...samples("dots"),
        ...samples("lines"),
        ...samples("strokes"),
      ]),
    ]);
    if (!renderer.domElement.isConnected) return;
    // Sizing waits for the graphics card, which has only now finished.
    this.resize(container.clientWidth, container.clientHeight);
    this.resizeObserver.observe(container);
  }

  private async loadHandles(): Promise<void> {
    const { DragHandles } = await import("./drag-handles.ts");
    this.handles = new DragHandles(this.rig, this.renderer.domElement, () => this.requestDraw());
    this.requestDraw();
  }

  private resize(width: number, height: number): void {
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const { size } = this.rig;
    const isSame = width === size.width && height === size.height && ratio === this.renderer.getPixelRatio();
    if (isSame || width === 0 || height === 0) return;
    this.renderer.setDrawingBufferSize(width, height, ratio);
    this.clouds.setSize(Math.floor(width * ratio), Math.floor(height * ratio));
    this.eyeDome.setSize(width, height);
    this.hud.setSize(width, height, ratio);
    this.uniforms.pixelRatio.value = ratio;
    this.rig.resize(width, height);
    // Resizing has emptied the canvas, which would flash if drawing waited for the next frame.
    this.drawCanvases();
  }

  private requestDraw(): void {
    this.shown = 0;
    this.renderer.domElement.ariaBusy = "true";
    this.frameRequest ||= requestAnimationFrame(() => this.draw());
  }

  private draw(): void {
    cancelAnimationFrame(this.frameRequest);
    this.frameRequest = 0;
    const { rig, clouds, content, renderer } = this;
    if (!content || renderer.getContext().isContextLost()) return;
    rig.update(content.clouds);
    this.uniforms.pixelsPerUnit.value = rig.pixelsPerUnit * renderer.getPixelRatio();
    clouds.advance(rig.camera, rig.stageFromWorld);
    if (this.shown < 1 && clouds.completeness >= Math.min(1, VISIBLE_GROWTH * this.shown)) this.present(content);
    if (!clouds.isSettled()) this.frameRequest ||= requestAnimationFrame(() => this.draw());
  }

  private present(content: Content): void {
    const { rig, renderer, overlays } = this;
    this.eyeDome.render(renderer, rig.camera);
    overlays.matrix.copy(rig.stageFromWorld);
    overlays.matrixWorldNeedsUpdate = true;
    renderer.render(overlays, rig.camera);
    this.handles?.render(renderer, content.handles);
    this.hud.draw(content);
    this.shown = this.clouds.completeness;
    renderer.domElement.ariaBusy = String(!this.isComplete);
    this.events.onDraw(rig.projection);
  }

  private pick(place: Place): PickedPoint | null {
    if (this.shown === 0) this.draw();
    return this.clouds.pick(place);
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

/** The same text for the same cloud in the same place, also after a reload. */
function describeLayer({ positions, origin, sphere }: CloudLayer): string {
  return `${positions.length} ${origin} ${sphere.center} ${sphere.radius}`;
}

function areInSamePlaces(a: readonly CloudLayer[], b: readonly CloudLayer[]): boolean {
  return (
    a.length === b.length && a.every(({ positions, pose }, at) => positions === b[at].positions && pose === b[at].pose)
  );
}
