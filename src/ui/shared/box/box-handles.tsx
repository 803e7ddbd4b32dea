import type { KeyboardEvent, PointerEvent, ReactElement } from "react";
import { AXES, type Bounds, distance, type Vec3 } from "../../../core/cloud/cloud.ts";
import { axisDirection } from "../../../core/cloud/moves.ts";
import type { Projection } from "../../../viewer/camera-rig.ts";
import { formatCoordinate } from "../format.ts";
import { ARROW_STEPS, distanceAlong, placeOf, pointerPlace } from "../projection.ts";
import { type BoxProps, middleOf, SIDES, type Side, withFace } from "./box.ts";
import "./box.css";

/** Presses of an arrow key that take a face across the clouds, or along the diagonal of a small box. */
const KEY_STEPS = 50;
/** CSS pixels. A handle that would be out of sight waits this far inside the view's edge. */
const EDGE = 16;

interface Props extends BoxProps {
  readonly view: Projection;
  /** Around all the points. A face gains nothing by leaving it. */
  readonly whole: Bounds;
}

/** A handle in the middle of each face of a box, which drags it along its axis. */
export function BoxHandles(props: Props): ReactElement {
  return (
    <div className="box-handles">
      {AXES.flatMap((name, axis) =>
        SIDES.map((side) => <Handle key={`${name} ${side}`} {...props} axis={axis} side={side} />),
      )}
    </div>
  );
}

function Handle({
  view,
  box,
  whole,
  onChange,
  axis,
  side,
}: Props & { readonly axis: number; readonly side: Side }): ReactElement | null {
  const value = box[side][axis];
  const [x, y, z] = middleOf(box).with(axis, value);
  const center: Vec3 = [x, y, z];
  const place = placeOf(view, center);
  if (!place) return null;
  const [least, most] = side === "min" ? [whole.min[axis], box.max[axis]] : [box.min[axis], whole.max[axis]];
  const moveTo = (wanted: number): void => {
    const short = Number(formatCoordinate(wanted, distance(box.min, box.max)));
    onChange(withFace(box, side, axis, Math.min(most, Math.max(least, short))));
  };
  const drag = (event: PointerEvent): void => {
    const { currentTarget: handle, pointerId } = event;
    if (!handle.hasPointerCapture(pointerId) || !handle.parentElement) return;
    const shift = distanceAlong(view, center, axisDirection(AXES[axis]), pointerPlace(event, handle.parentElement));
    if (shift !== undefined) moveTo(value + shift);
  };
  const nudge = (event: KeyboardEvent): void => {
    const step = ARROW_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const span = Math.min(whole.max[axis] - whole.min[axis], distance(box.min, box.max) || Infinity);
    moveTo(value + ((step[0] - step[1]) * span) / KEY_STEPS);
  };
  const [left, top] = [view.width, view.height].map((size, at) => Math.min(size - EDGE, Math.max(EDGE, place[at])));
  const name = AXES[axis].toUpperCase();
  return (
    <div
      role="slider"
      tabIndex={0}
      aria-label={`${side === "min" ? "−" : "+"}${name} face`}
      aria-valuenow={value}
      aria-valuemin={least}
      aria-valuemax={most}
      style={{ left, top }}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={drag}
      onKeyDown={nudge}
    >
      {name}
    </div>
  );
}
