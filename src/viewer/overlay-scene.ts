import {
  type BufferGeometry,
  LineSegments,
  Mesh,
  type Object3D,
  Points,
  Scene,
  type ShaderMaterial,
  Sphere,
} from "three";
import type { OverlayLayer } from "./content.ts";
import { worldFromLayer } from "./layer-matrix.ts";
import { createMaterial, type SharedUniforms, setPaint } from "./materials.ts";
import { overlayGeometry, sheetTexture } from "./overlay-geometry.ts";

const OBJECTS: Record<OverlayLayer["shape"], new (geometry: BufferGeometry, material: ShaderMaterial) => Object3D> = {
  dots: Points,
  lines: LineSegments,
  strokes: Mesh,
  sheet: Mesh,
};

interface Drawn {
  readonly layer: OverlayLayer;
  readonly object: Object3D & { readonly geometry: BufferGeometry; readonly material: ShaderMaterial };
}

/** A three.js scene that follows a list of overlays, and keeps on the graphics card what has not changed. */
export class OverlayScene extends Scene {
  private readonly shared: SharedUniforms;
  private drawn = new Map<string, Drawn>();

  constructor(shared: SharedUniforms) {
    super();
    this.shared = shared;
    this.matrixAutoUpdate = false;
  }

  setLayers(layers: readonly OverlayLayer[]): void {
    const before = this.drawn;
    this.drawn = new Map();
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
      if (typeof layer.paint === "string") setPaint(object.material, layer.paint);
      this.drawn.set(layer.id, { layer, object });
    }
    for (const { object } of before.values()) {
      object.removeFromParent();
      object.geometry.dispose();
      object.material.uniforms.cells.value?.dispose();
      object.material.dispose();
    }
  }

  private createObject(layer: OverlayLayer): Drawn["object"] {
    const { shape } = layer;
    const geometry = overlayGeometry(layer);
    // Nothing is culled or sorted by depth, so spare three.js its pass over the points.
    geometry.boundingSphere = new Sphere();
    const material = createMaterial(shape, geometry.hasAttribute("paint"), this.shared);
    if (shape === "sheet") material.uniforms.cells.value = sheetTexture(layer);
    const object = new OBJECTS[shape](geometry, material) as Drawn["object"];
    object.frustumCulled = false;
    object.matrixAutoUpdate = false;
    this.add(object);
    return object;
  }
}

function hasSameVertices(a: OverlayLayer, b: OverlayLayer): boolean {
  const samePaint = a.paint === b.paint || (typeof a.paint === "string" && typeof b.paint === "string");
  return samePaint && a.positions === b.positions && a.shape === b.shape;
}
