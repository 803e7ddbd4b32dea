import { MathUtils, Matrix4, PerspectiveCamera, Quaternion, Sphere, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Vec3 } from "../core/cloud/cloud.ts";
import type { Pose } from "../core/cloud/pose.ts";
import type { CloudLayer, Content } from "./content.ts";
import { worldFromLayer } from "./layer-matrix.ts";
import { bulkRange, sampleLayers } from "./sample.ts";
import { UP_DIRECTIONS } from "./up-direction.ts";

const FIELD_OF_VIEW_DEGREES = 30;
const TAN_HALF_VIEW = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW_DEGREES / 2));
/** CSS pixels kept free on each side of the framed clouds, for the toolbar, captions and legends. */
const FRAME_MARGIN = { x: 36, y: 56 };
const FRAMING_SAMPLE = 8000;
/** Of a short side, the most that a margin takes. */
const MARGIN_SHARE = 0.125;
/** Raises a camera that looks down at 24° to about 55°. Only scans with Z up tend to have floors and walls. */
const STEEPNESS = 3.2;
const GLIDE_MS = 180;
const SCREEN_UP = new Vector3(0, 1, 0);

/** Where a camera stands, as plain data. */
export interface Stance {
  readonly subject: string;
  readonly stageFromWorld: readonly number[];
  readonly position: readonly number[];
  readonly target: readonly number[];
}

/** From the files' coordinates to the view, whose size is in CSS pixels. */
export interface Projection {
  readonly clipFromWorld: Pose;
  readonly width: number;
  readonly height: number;
}

/**
 * The camera and its controls. They work on a stage where the data is centred, upright and of radius 1, so that they
 * behave alike for a molecule and a city. Matrices stay in float64 until a layer's and the camera's have been
 * multiplied, which is why clouds far from zero do not jitter.
 */
export class CameraRig {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW_DEGREES);
  readonly controls: OrbitControls;
  readonly stageFromWorld = new Matrix4();
  /** In CSS pixels. */
  readonly size = { width: 1, height: 1 };
  subjectName = "";
  private readonly onChange: () => void;
  private readonly home = new Vector3(0, 0, 1);
  private readonly upright = new Quaternion();
  private subject: readonly CloudLayer[] = [];
  /** Until the user moves the camera, it keeps the clouds framed as the viewer's size changes. */
  private framed = true;

  constructor(element: HTMLElement, onChange: () => void) {
    this.onChange = onChange;
    this.controls = new OrbitControls(this.camera, element);
    this.controls.zoomToCursor = true;
    this.controls.minDistance = 1e-5;
    this.controls.maxDistance = 1e3;
    this.controls.addEventListener("change", () => {
      this.framed = false;
      onChange();
    });
  }

  /** Frames other clouds from the first view. */
  setStage(name: string, clouds: readonly CloudLayer[], look: Pick<Content, "up" | "fromAbove" | "firstView">): void {
    this.subjectName = name;
    const { up, home } = UP_DIRECTIONS[look.up];
    this.upright.setFromUnitVectors(new Vector3(...up), SCREEN_UP);
    this.home.fromArray(look.firstView ?? home).applyQuaternion(this.upright);
    if (look.fromAbove && up[2] !== 0) this.home.y *= STEEPNESS;
    this.frame(clouds);
  }

  /** Keeps the clouds framed at their new places, unless the user has moved the camera. */
  follow(clouds: readonly CloudLayer[]): void {
    this.subject = clouds;
    if (this.framed) this.frame(clouds, this.camera.getWorldDirection(new Vector3()).negate());
  }

  /** Takes over another rig's view. */
  copy(other: CameraRig): void {
    this.stageFromWorld.copy(other.stageFromWorld);
    this.camera.position.copy(other.camera.position);
    this.camera.quaternion.copy(other.camera.quaternion);
    this.controls.target.copy(other.controls.target);
    this.framed = other.framed;
  }

  /** Undefined while the camera frames its subject by itself. */
  get stance(): Stance | undefined {
    if (this.framed) return undefined;
    return {
      subject: this.subjectName,
      stageFromWorld: this.stageFromWorld.toArray(),
      position: this.camera.position.toArray(),
      target: this.controls.target.toArray(),
    };
  }

  takeStance({ stageFromWorld, position, target }: Stance): void {
    this.stageFromWorld.fromArray(stageFromWorld);
    this.camera.position.fromArray(position);
    this.controls.target.fromArray(target);
    this.controls.update();
    this.framed = false;
    this.onChange();
  }

  /** Where the camera is, in the files' coordinates. */
  get eye(): Vec3 {
    return this.camera.position.clone().applyMatrix4(this.stageFromWorld.clone().invert()).toArray();
  }

  get projection(): Projection {
    const { projectionMatrix, matrixWorldInverse } = this.camera;
    const byRows = projectionMatrix.clone().multiply(matrixWorldInverse).multiply(this.stageFromWorld).transpose();
    return { ...this.size, clipFromWorld: [0, 4, 8, 12].map((start) => byRows.elements.slice(start, start + 4)) };
  }

  resize(width: number, height: number): void {
    Object.assign(this.size, { width, height });
    this.camera.aspect = width / height;
    this.follow(this.subject);
  }

  /** Fills the view with clouds, seen from a direction on the stage. */
  frame(clouds: readonly CloudLayer[], from: Vector3 = this.home): void {
    this.subject = clouds;
    if (clouds.length === 0) return;
    const sample = sampleLayers(clouds, FRAMING_SAMPLE);
    const ranges = [0, 1, 2].map((axis) => bulkRange(sample.map((point) => point.getComponent(axis))));
    const [x, y, z] = ranges.map(([low, high]) => (low + high) / 2);
    const stageScale = 2 / (Math.hypot(...ranges.map(([low, high]) => high - low)) || 2);
    this.stageFromWorld
      .compose(new Vector3(), this.upright, new Vector3().setScalar(stageScale))
      .multiply(new Matrix4().makeTranslation(-x, -y, -z));

    const stageFromView = new Matrix4().lookAt(from, new Vector3(), SCREEN_UP);
    const viewFromStage = stageFromView.clone().transpose();
    const points = sample.map((point) => point.applyMatrix4(this.stageFromWorld).applyMatrix4(viewFromStage));
    const { width, height } = this.size;
    // The camera stands where the planes of the view's opposite sides, pushed in to touch the points, meet.
    const fitSides = (axis: "x" | "y", pixels: number): { middle: number; depth: number } => {
      const slope = (TAN_HALF_VIEW * (pixels - 2 * Math.min(FRAME_MARGIN[axis], MARGIN_SHARE * pixels))) / height;
      const [low] = bulkRange(points.map((point) => point[axis] - slope * point.z));
      const [, high] = bulkRange(points.map((point) => point[axis] + slope * point.z));
      return { middle: (low + high) / 2, depth: (high - low) / (2 * slope) };
    };
    const [across, upward] = [fitSides("x", width), fitSides("y", height)];
    const depth = Math.max(across.depth, upward.depth, 1);
    this.controls.target.set(across.middle, upward.middle, 0).applyMatrix4(stageFromView);
    this.camera.position.set(across.middle, upward.middle, depth).applyMatrix4(stageFromView);
    this.controls.update();
    this.framed = true;
    this.onChange();
  }

  /** Frames the clouds as seen from the end of an axis of their files. */
  lookAlong(axis: Vec3): void {
    // Leaning a little towards the first view settles which way is up when looking straight down.
    this.frame(this.subject, new Vector3(...axis).transformDirection(this.stageFromWorld).add(new Vector3(0, 0, 1e-4)));
    this.framed = false;
    this.onChange();
  }

  /** Turns the camera to a point, which it orbits from then on. */
  pivotOn(point: Vec3): void {
    const from = this.controls.target.clone();
    const to = new Vector3(...point).applyMatrix4(this.stageFromWorld);
    const start = performance.now();
    const step = (): void => {
      const fraction = MathUtils.smoothstep(performance.now() - start, 0, GLIDE_MS);
      this.controls.target.lerpVectors(from, to, fraction);
      this.controls.update();
      if (fraction < 1) requestAnimationFrame(step);
    };
    step();
  }

  /** Draws the clip planes close around the data. Call it before drawing. */
  update(clouds: readonly CloudLayer[]): void {
    const { camera } = this;
    const everything = new Sphere();
    for (const layer of clouds) {
      const { center, radius } = layer.sphere;
      const stageFromLayer = worldFromLayer(layer).premultiply(this.stageFromWorld);
      everything.union(new Sphere(new Vector3(...center), radius).applyMatrix4(stageFromLayer));
    }
    camera.updateMatrixWorld();
    const depth = -everything.center.clone().applyMatrix4(camera.matrixWorldInverse).z;
    const reach = 1.01 * everything.radius + 0.01;
    camera.near = Math.max(depth - reach, this.controls.getDistance() / 200);
    camera.far = Math.max(depth + reach, 2 * camera.near);
    camera.updateProjectionMatrix();
  }

  /** CSS pixels that one unit of the files covers, at a distance of 1 on the stage. */
  get pixelsPerUnit(): number {
    return (this.stageFromWorld.getMaxScaleOnAxis() * this.size.height) / (2 * TAN_HALF_VIEW);
  }

  /** Where a point shows, in CSS pixels from the top left, or null when it is out of view. */
  project(point: Vec3): { x: number; y: number } | null {
    const seen = new Vector3(...point).applyMatrix4(this.stageFromWorld).applyMatrix4(this.camera.matrixWorldInverse);
    if (seen.z >= 0) return null;
    const { x, y } = seen.applyMatrix4(this.camera.projectionMatrix);
    if (Math.abs(x) > 1 || Math.abs(y) > 1) return null;
    return { x: ((1 + x) / 2) * this.size.width, y: ((1 - y) / 2) * this.size.height };
  }

  /** A direction of the files as the camera sees it: x right, y up, z towards the camera. */
  viewDirection(direction: Vec3): Vector3 {
    return new Vector3(...direction)
      .transformDirection(this.stageFromWorld)
      .transformDirection(this.camera.matrixWorldInverse);
  }
}
