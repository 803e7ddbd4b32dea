import { Group, Matrix4, Mesh, Object3D, Scene, type WebGLRenderer } from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import { type Pose, transformPoint } from "../core/cloud/pose.ts";
import { compose, turnOnto } from "../core/cloud/rigid.ts";
import type { CameraRig } from "./camera-rig.ts";
import type { Handles } from "./content.ts";
import { AXES } from "./hud/bearings.ts";

const HOVER_COLOR = "#ffd21f";
const SIZE = 1.7;
/** Of a handle's length. As they come, they are a pixel thick and lost on a cloud. */
const THICKENING = 0.007;

/** Draws `Handles`, and turns a drag on them into a pose. */
export class DragHandles {
  private readonly scene = new Scene();
  private readonly world = new Group();
  /** What the controls move. Between drags it stands unturned on the pivot, so its axes are the files'. */
  private readonly grip = new Object3D();
  private readonly controls: TransformControls;
  private readonly rig: CameraRig;
  /** As they were when the drag began. */
  private resting: Handles | undefined;

  constructor(rig: CameraRig, canvas: HTMLCanvasElement, onChange: () => void) {
    this.rig = rig;
    this.controls = new TransformControls(rig.camera, canvas);
    Object.assign(this.controls, { space: "local", size: SIZE });
    this.controls.setColors(AXES[0].color, AXES[1].color, AXES[2].color, HOVER_COLOR);
    this.controls.getHelper().traverse(thicken);
    this.world.matrixAutoUpdate = false;
    this.scene.add(this.world.add(this.grip), this.controls.getHelper());
    this.controls.addEventListener("change", onChange);
    this.controls.addEventListener("dragging-changed", ({ value }) => {
      rig.controls.enabled = !value;
    });
    this.controls.addEventListener("objectChange", () => this.resting?.onDrag(this.draggedPose(this.resting)));
  }

  render(renderer: WebGLRenderer, handles: Handles | undefined): void {
    const { controls, grip, rig } = this;
    if (!handles) {
      controls.pointerUp(null);
      controls.detach();
      return;
    }
    if (!controls.dragging) {
      this.resting = handles;
      grip.position.set(...transformPoint(handles.pose, handles.pivot));
      grip.quaternion.identity();
    }
    const [showX, showY, showZ] = (["x", "y", "z"] as const).map((axis) => handles.axes.includes(axis));
    Object.assign(controls, { mode: handles.kind === "shift" ? "translate" : "rotate", showX, showY, showZ });
    controls.attach(grip);
    this.world.matrix.copy(rig.stageFromWorld);
    this.world.matrixWorldNeedsUpdate = true;
    // The handles reach past the clouds, around which the clip planes are drawn.
    const camera = rig.camera.clone();
    Object.assign(camera, { near: camera.near / 100, far: camera.far * 100 }).updateProjectionMatrix();
    renderer.render(this.scene, camera);
  }

  dispose(): void {
    this.controls.dispose();
  }

  private draggedPose({ pose, pivot }: Handles): Pose {
    const rows = new Matrix4().makeRotationFromQuaternion(this.grip.quaternion).transpose().elements;
    const turn = [0, 4, 8, 12].map((start) => rows.slice(start, start + 4));
    return turnOnto(compose(turn, pose), pivot, this.grip.position.toArray());
  }
}

/** Shafts and rings only: a cone has no width at its tip, and would burst. */
function thicken(part: Object3D): void {
  if (!(part instanceof Mesh && (part.geometry.parameters.tube || part.geometry.parameters.radiusTop))) return;
  const { position, normal } = part.geometry.attributes;
  for (let at = 0; at < position.array.length; at++) position.array[at] += THICKENING * normal.array[at];
}
