import {
  DepthTexture,
  FloatType,
  type Matrix4,
  type PerspectiveCamera,
  Scene,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { BatchedCloud } from "./batched-cloud.ts";
import type { CloudLayer, PickedPoint } from "./content.ts";
import type { Place } from "./input.ts";
import { worldFromLayer } from "./layer-matrix.ts";
import type { SharedUniforms } from "./materials.ts";
import { pickId } from "./pick.ts";
import { PointBudget } from "./point-budget.ts";

/** Of a frame, the most that goes to gathering and painting batches. */
const PREPARING_MS = 10;

/**
 * The clouds' colours, depths and point numbers as the camera sees them. Any change starts it again with as many points
 * as a frame allows, and while nothing changes, further frames add the rest.
 */
export class CloudPicture {
  readonly target = new WebGLRenderTarget(1, 1, { count: 2, depthTexture: new DepthTexture(1, 1, FloatType) });
  private readonly renderer: WebGLRenderer;
  private readonly gl: WebGL2RenderingContext;
  private readonly shared: SharedUniforms;
  private readonly budget: PointBudget;
  private readonly scene = new Scene();
  private clouds: BatchedCloud[] = [];
  /** Every batch, in an order that keeps the clouds equally complete. */
  private queue: (readonly [cloud: BatchedCloud, batch: number])[] = [];
  private drawnBatches = 0;
  /** All that the picture depends on. */
  private inputs: readonly unknown[] = [];

  constructor(renderer: WebGLRenderer, shared: SharedUniforms) {
    this.renderer = renderer;
    this.gl = renderer.getContext() as WebGL2RenderingContext;
    this.shared = shared;
    this.budget = new PointBudget(this.gl);
    this.scene.matrixAutoUpdate = false;
  }

  /** The share of the points that it holds. */
  get completeness(): number {
    return this.drawnBatches < this.queue.length ? this.drawnBatches / this.queue.length : 1;
  }

  /** Whether `advance` has nothing left to do. */
  isSettled(): boolean {
    return !this.budget.isBusy() && this.completeness === 1;
  }

  setLayers(layers: readonly CloudLayer[]): void {
    const before = this.clouds;
    this.clouds = layers.map((layer) => {
      const kept = before.find((cloud) => cloud.layer.id === layer.id && cloud.layer.positions === layer.positions);
      return Object.assign(kept ?? new BatchedCloud(this.gl, layer, this.shared), { layer });
    });
    if (areSame(before, this.clouds)) return;
    for (const cloud of before) if (!this.clouds.includes(cloud)) cloud.dispose();
    // Zero is the background's number.
    let nextId = 1;
    for (const cloud of this.clouds) {
      cloud.firstId = nextId;
      nextId += cloud.idCount;
    }
    this.queue = this.clouds
      .flatMap((cloud) => Array.from({ length: cloud.batching.batches }, (_, batch) => [cloud, batch] as const))
      .sort(
        ([cloudA, batchA], [cloudB, batchB]) => batchA / cloudA.batching.batches - batchB / cloudB.batching.batches,
      );
    this.inputs = [];
  }

  setSize(width: number, height: number): void {
    this.target.setSize(width, height);
    this.inputs = [];
  }

  /** Draws one frame's worth of points. */
  advance(camera: PerspectiveCamera, stageFromWorld: Matrix4): void {
    const layers = this.clouds.map(({ layer }) => layer);
    const matrices = [camera.matrixWorld, camera.projectionMatrix, stageFromWorld, ...layers.map(worldFromLayer)];
    const inputs = [
      this.shared.pointScale.value,
      ...matrices.flatMap(({ elements }) => elements),
      ...layers.flatMap(({ paint, diameter }) => [paint, diameter]),
    ];
    const isBusy = this.budget.isBusy();
    const hasChanged = !areSame(inputs, this.inputs);
    if (!hasChanged && (isBusy || this.completeness === 1)) return;
    const { renderer, scene } = this;
    renderer.setRenderTarget(this.target);
    if (hasChanged) {
      this.inputs = inputs;
      this.drawnBatches = 0;
      renderer.clear();
    }
    const points = this.takeBatches();
    scene.matrix.copy(stageFromWorld);
    scene.matrixWorldNeedsUpdate = true;
    renderer.render(scene, camera);
    renderer.setRenderTarget(null);
    scene.clear();
    this.budget.startClock(points);
  }

  /** The point that shows at a place, or near it. */
  pick(place: Place): PickedPoint | null {
    const id = pickId(this.renderer, this.target, place);
    for (const cloud of this.clouds) {
      const index = cloud.pointWithId(id);
      if (index !== undefined) return { layerId: cloud.layer.id, index };
    }
    return null;
  }

  dispose(): void {
    this.setLayers([]);
    this.target.dispose();
  }

  /** Puts the next batches in the scene, and counts their points. */
  private takeBatches(): number {
    const deadline = performance.now() + PREPARING_MS;
    let points = 0;
    while (this.drawnBatches < this.queue.length && points < this.budget.points && performance.now() < deadline) {
      const [cloud, batch] = this.queue[this.drawnBatches];
      const object = cloud.prepare(batch);
      // Where points lie equally deep, the order of drawing decides. It must not depend on what shares a frame.
      object.renderOrder = this.drawnBatches++;
      this.scene.add(object);
      points += cloud.batching.blocks;
    }
    return points;
  }
}

function areSame(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}
