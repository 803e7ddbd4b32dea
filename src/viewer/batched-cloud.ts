import {
  BufferGeometry,
  GLBufferAttribute,
  Mesh,
  type NormalOrGLBufferAttributes,
  type Object3D,
  Points,
  type ShaderMaterial,
  Sphere,
} from "three";
import { type Batching, batchSize, LARGEST_BATCH, planBatches, planTriangleBatches, pointInBatch } from "./batches.ts";
import type { CloudLayer, Painter } from "./content.ts";
import { worldFromLayer } from "./layer-matrix.ts";
import { createMaterial, type SharedUniforms, setPaint } from "./materials.ts";

type BatchObject = Object3D & {
  readonly geometry: BufferGeometry<NormalOrGLBufferAttributes>;
  material: ShaderMaterial;
};

interface Batch {
  readonly object: BatchObject;
  readonly positions: WebGLBuffer;
  paint?: { readonly buffer: WebGLBuffer; readonly painter: Painter };
}

// Every batch passes through these, so the page holds no second copy of a cloud.
const gatheredPositions = new Float32Array(3 * LARGEST_BATCH);
const gatheredPaint = new Uint32Array(LARGEST_BATCH);

/** One cloud on the graphics card. A batch is sent there when it is first drawn. */
export class BatchedCloud {
  readonly batching: Batching;
  layer: CloudLayer;
  /** Each point draws a number, counted from this one, batch after batch. */
  firstId = 0;
  private readonly gl: WebGL2RenderingContext;
  private readonly plain: ShaderMaterial;
  private readonly painted: ShaderMaterial;
  private readonly batches = new Map<number, Batch>();

  constructor(gl: WebGL2RenderingContext, layer: CloudLayer, shared: SharedUniforms) {
    this.gl = gl;
    this.layer = layer;
    this.batching = (layer.isMesh ? planTriangleBatches : planBatches)(layer.positions.length / 3);
    const shape = layer.isMesh ? "mesh" : "cloud";
    this.plain = createMaterial(shape, false, shared);
    this.painted = createMaterial(shape, true, shared);
  }

  get idCount(): number {
    return this.batching.batches * this.batching.blocks;
  }

  /** The index of the point that drew a number, if it is this cloud's. */
  pointWithId(id: number): number | undefined {
    const { batching } = this;
    const own = id - this.firstId;
    if (own < 0 || own >= this.idCount) return undefined;
    return pointInBatch(batching, Math.floor(own / batching.blocks), own % batching.blocks);
  }

  /** A batch that is ready to draw, as the layer now is. */
  prepare(index: number): BatchObject {
    const { paint, diameter } = this.layer;
    const batch = this.batches.get(index) ?? this.createBatch(index);
    const isPlain = typeof paint === "string";
    const { object } = batch;
    object.material = isPlain ? this.plain : this.painted;
    object.material.uniforms.diameter.value = diameter;
    object.matrix.copy(worldFromLayer(this.layer));
    if (isPlain) setPaint(object.material, paint);
    else if (batch.paint?.painter !== paint) this.paintBatch(batch, index, paint);
    return object;
  }

  dispose(): void {
    for (const { object, positions, paint } of this.batches.values()) {
      object.geometry.dispose();
      this.gl.deleteBuffer(positions);
      this.gl.deleteBuffer(paint?.buffer ?? null);
    }
    this.plain.dispose();
    this.painted.dispose();
  }

  private createBatch(index: number): Batch {
    const { gl, batching } = this;
    const size = batchSize(batching, index);
    const positions = this.upload(gl.createBuffer(), gatherPositions(this.layer.positions, batching, index));
    const geometry = new BufferGeometry();
    const object: BatchObject = this.layer.isMesh ? new Mesh(geometry, this.plain) : new Points(geometry, this.plain);
    object.geometry.setAttribute("position", new GLBufferAttribute(positions, gl.FLOAT, 3, 4, size));
    // Nothing is culled or sorted by depth.
    object.geometry.boundingSphere = new Sphere();
    object.frustumCulled = false;
    object.matrixAutoUpdate = false;
    object.onBeforeRender = (): void => {
      object.material.uniforms.firstId.value = this.firstId + index * batching.blocks;
      object.material.uniformsNeedUpdate = true;
    };
    const batch = { object, positions };
    this.batches.set(index, batch);
    return batch;
  }

  private paintBatch(batch: Batch, index: number, painter: Painter): void {
    const { gl } = this;
    const colors = gatherPaint(painter, this.batching, index);
    const buffer = this.upload(batch.paint?.buffer ?? gl.createBuffer(), colors);
    if (!batch.paint) {
      batch.object.geometry.setAttribute(
        "paint",
        new GLBufferAttribute(buffer, gl.UNSIGNED_BYTE, 4, 1, colors.length, true),
      );
    }
    batch.paint = { buffer, painter };
  }

  private upload(buffer: WebGLBuffer, values: Float32Array | Uint32Array): WebGLBuffer {
    const { gl } = this;
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, values, gl.STATIC_DRAW);
    return buffer;
  }
}

function gatherPositions(positions: Float32Array, batching: Batching, batch: number): Float32Array {
  const size = batchSize(batching, batch);
  for (let block = 0; block < size; block++) {
    const from = 3 * pointInBatch(batching, batch, block);
    gatheredPositions[3 * block] = positions[from];
    gatheredPositions[3 * block + 1] = positions[from + 1];
    gatheredPositions[3 * block + 2] = positions[from + 2];
  }
  return gatheredPositions.subarray(0, 3 * size);
}

function gatherPaint(painter: Painter, batching: Batching, batch: number): Uint32Array {
  const size = batchSize(batching, batch);
  for (let block = 0; block < size; block++) gatheredPaint[block] = painter(pointInBatch(batching, batch, block));
  return gatheredPaint.subarray(0, size);
}
