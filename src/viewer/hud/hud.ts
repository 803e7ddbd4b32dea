import type { CameraRig } from "../camera-rig.ts";
import type { Content } from "../content.ts";
import { drawAxisGizmo, drawScaleBar } from "./bearings.ts";
import { drawLabels } from "./labels.ts";
import { drawHeading, drawLegends } from "./legends.ts";
import { type Hotspot, Pen } from "./pen.ts";

/**
 * Labels, legends, the axis gizmo and the scale bar. They are drawn on a canvas, so that a saved picture has them too.
 * A clear element over each makes it pressable, focusable and readable.
 */
export class Hud {
  readonly canvas = document.createElement("canvas");
  private readonly root = document.createElement("div");
  private readonly elements = new Map<string, HTMLElement>();
  private readonly rig: CameraRig;

  constructor(container: HTMLElement, rig: CameraRig) {
    this.rig = rig;
    this.root.className = "hud";
    this.canvas.ariaHidden = "true";
    this.root.append(this.canvas);
    container.append(this.root);
  }

  setSize(width: number, height: number, pixelRatio: number): void {
    Object.assign(this.canvas, { width: width * pixelRatio, height: height * pixelRatio });
    this.canvas.getContext("2d")?.scale(pixelRatio, pixelRatio);
  }

  draw({ clouds, labels, legends, heading, bare, theme }: Content): void {
    const { rig } = this;
    const context = this.canvas.getContext("2d");
    if (!context) return;
    context.clearRect(0, 0, rig.size.width, rig.size.height);
    const pen = new Pen(context, theme);
    const fixtures = [
      ...(clouds.length > 0 && !bare ? [...drawAxisGizmo(pen, rig), drawScaleBar(pen, rig)] : []),
      ...(heading ? [drawHeading(pen, heading, rig.size.width)] : []),
      ...(clouds.length > 0 ? drawLegends(pen, rig.size, legends) : []),
    ];
    const taken = fixtures.map(({ box }) => box);
    this.placeElements([...fixtures, ...drawLabels(pen, rig, labels, taken)]);
  }

  dispose(): void {
    this.root.remove();
  }

  /** Elements outlive frames, so that one with the focus keeps it. */
  private placeElements(hotspots: readonly Hotspot[]): void {
    const gone = new Map(this.elements);
    for (const { id, name, box, onPress, selected } of hotspots) {
      gone.delete(id);
      const element =
        this.elements.get(id) ?? this.root.appendChild(document.createElement(onPress ? "button" : "div"));
      this.elements.set(id, element);
      element.ariaLabel = name;
      element.role = onPress ? null : "img";
      element.ariaPressed = onPress && selected !== undefined ? String(selected) : null;
      element.onclick = onPress ?? null;
      element.style.cssText = `left:${box.x}px;top:${box.y}px;width:${box.width}px;height:${box.height}px`;
    }
    for (const [id, element] of gone) {
      element.remove();
      this.elements.delete(id);
    }
  }
}
