import type { CameraRig } from "./camera-rig.ts";

/** CSS pixels from the viewer's top left. */
export interface Place {
  readonly x: number;
  readonly y: number;
}

/** A pointer that moved further than this many CSS pixels was dragging, not clicking. */
const CLICK_SLACK = 4;
const KEY_TURN_RADIANS = Math.PI / 24;
const KEY_PAN_PIXELS = 30;
const KEY_ZOOM = 0.85;
const ARROWS: Record<string, readonly [right: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const INPUT_HELP = [
  ["Orbit", "Drag, or arrow keys"],
  ["Pan", "Right-drag, or Shift + arrow keys"],
  ["Zoom", "Scroll, or + and −"],
  ["Inspect a point", "Click, or Enter for the middle one"],
  ["Set the pivot", "Double-click a point"],
] as const;

/** Adds what the orbit controls lack: clicks told apart from drags, and the keyboard. */
export function listenToInput(
  canvas: HTMLCanvasElement,
  rig: CameraRig,
  { onClick, onDoubleClick }: Record<"onClick" | "onDoubleClick", (place: Place) => void>,
): void {
  const placeOf = (event: MouseEvent): Place => ({ x: event.offsetX, y: event.offsetY });
  let pressed: Place = { x: 0, y: 0 };
  canvas.addEventListener("pointerdown", (event) => {
    pressed = placeOf(event);
  });
  canvas.addEventListener("click", (event) => {
    const place = placeOf(event);
    if (event.detail < 2 && Math.hypot(place.x - pressed.x, place.y - pressed.y) <= CLICK_SLACK) onClick(place);
  });
  canvas.addEventListener("dblclick", (event) => onDoubleClick(placeOf(event)));
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { controls, size } = rig;
    const arrow = ARROWS[event.key];
    if (arrow && event.shiftKey) controls.pan(arrow[0] * KEY_PAN_PIXELS, arrow[1] * KEY_PAN_PIXELS);
    else if (arrow?.[0]) controls.rotateLeft(arrow[0] * KEY_TURN_RADIANS);
    else if (arrow) controls.rotateUp(arrow[1] * KEY_TURN_RADIANS);
    else if (event.key === "+" || event.key === "=") controls.dollyIn(KEY_ZOOM);
    else if (event.key === "-") controls.dollyOut(KEY_ZOOM);
    else if (event.key === "Enter") onClick({ x: size.width / 2, y: size.height / 2 });
    else return;
    event.preventDefault();
  });
}
