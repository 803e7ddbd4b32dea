import { BufferAttribute, BufferGeometry, LineSegments, Points, Scene, type ShaderMaterial, Sphere } from "three";
import { bytesOf } from "../core/arrays.ts";
import { type OverlayLayer, type PickedPoint, packHex } from "./content.ts";
import { worldFromLayer } from "./layer-matrix.ts";
import { createMaterial, type Shape, type SharedUniforms } from "./materials.ts";

export interface ShapedLayer extends Omit<OverlayLayer, "shape"> {
  readonly shape: Shape;
}

interface Drawn {
  readonly layer: ShapedLayer;
  readonly object: Points<BufferGeometry, ShaderMaterial> | LineSegments<BufferGeometry, ShaderMaterial>;
}

/** A three.js scene that follows a list of layers, and keeps on the graphics card what has not changed. */
export class LayerScene extends Scene {
  private readonly shared: SharedUniforms;
  private drawn = new Map<string, Drawn>();

  constructor(shared: SharedUniforms) {
    super();
    this.shared = shared;
    this.matrixAutoUpdate = false;
  }

  setLayers(layers: readonly ShapedLayer[]): void {
    const before = this.drawn;
    this.drawn = new Map();
    // Zero is the background's number.
    let firstId = 1;
    for (const [order, layer] of layers.entries()) {
      const old = before.get(layer.id);
      const reusable = old && hasSameVertices(old.layer, layer);
      const object = reusable ? old.object : this.createObject(layer);
      if (reusable) before.delete(layer.id);
      object.matrix.copy(worldFromLayer(layer));
      object.renderOrder = order;
      const { uniforms } = object.material;
      uniforms.diameter.value = layer.diameter ?? 0;
      uniforms.pixels.value = layer.pixels ?? 1;
      uniforms.opacity.value = layer.opacity ?? 1;
      uniforms.firstId.value = firstId;
      if (typeof layer.paint === "string") {
        uniforms.uniformPaint.value = Array.from(bytesOf(Uint32Array.of(packHex(layer.paint))), (byte) => byte / 255);
      }
      firstId += layer.positions.length / 3;
      this.drawn.set(layer.id, { layer, object });
    }
    for (const { object } of before.values()) {
      object.removeFromParent();
      object.geometry.dispose();
      object.material.dispose();
    }
  }

  /** The point that drew a number while picking. */
  pointWithId(id: number): PickedPoint | null {
    for (const { layer, object } of this.drawn.values()) {
      const index = id - object.material.uniforms.firstId.value;
      if (index >= 0 && index < layer.positions.length / 3) return { layerId: layer.id, index };
    }
    return null;
  }

  private createObject({ shape, positions, paint }: ShapedLayer): Drawn["object"] {
    const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(positions, 3));
    if (typeof paint !== "string") geometry.setAttribute("paint", new BufferAttribute(bytesOf(paint), 4, true));
    // Nothing is culled or sorted by depth, so spare three.js its pass over the points.
    geometry.boundingSphere = new Sphere();
    const material = createMaterial(shape, typeof paint !== "string", this.shared);
    const object = shape === "lines" ? new LineSegments(geometry, material) : new Points(geometry, material);
    object.frustumCulled = false;
    object.matrixAutoUpdate = false;
    this.add(object);
    return object;
  }
}

function hasSameVertices(a: ShapedLayer, b: ShapedLayer): boolean {
  const samePaint = a.paint === b.paint || (typeof a.paint === "string" && typeof b.paint === "string");
  return samePaint && a.positions === b.positions && a.shape === b.shape;
}
