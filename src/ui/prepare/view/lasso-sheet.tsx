import { type KeyboardEvent, type PointerEvent, type ReactElement, useRef, useState } from "react";
import { useDrafts } from "../../../state/prepare/drafts.ts";
import type { Projection } from "../../../viewer/camera-rig.ts";
import { ARROW_STEPS, fromCorner, type Place, pointerPlace, toCorner } from "../../shared/projection.ts";

/** CSS pixels, all three: a press that moves further is a drag, a click nearer to a corner is on it, and a key's step. */
const DRAG_STEP = 5;
const SNAP = 9;
const KEY_STEP = 12;
const LEAST_CORNERS = 3;

function gap(first: Place, second: Place): number {
  return Math.hypot(first[0] - second[0], first[1] - second[1]);
}

/** Takes the pointer while a lasso is drawn. The finished outline shows for as long as the camera stays. */
export function LassoSheet({ view }: { readonly view: Projection }): ReactElement | null {
  const { lasso, isDrawing } = useDrafts();
  if (isDrawing) return <Drawing view={view} />;
  const isInView = lasso?.clipFromWorld.every((row, at) => at === 2 || String(row) === String(view.clipFromWorld[at]));
  if (!lasso || !isInView) return null;
  return (
    <svg className="lasso" aria-hidden>
      <polygon points={lasso.corners.map((corner) => fromCorner(view, corner)).join(" ")} />
    </svg>
  );
}

function Drawing({ view }: { readonly view: Projection }): ReactElement {
  const [corners, setCorners] = useState<readonly Place[]>([]);
  const [cursor, setCursor] = useState<Place>([view.width / 2, view.height / 2]);
  /** The corners since the button went down. Events may come faster than the outline is drawn. */
  const stroke = useRef<Place[]>([]);

  const finish = (places: readonly Place[]): void => {
    if (places.length < LEAST_CORNERS) return;
    const outline = places.map((place) => toCorner(view, place));
    useDrafts.setState({
      isDrawing: false,
      lasso: { kind: "lasso", clipFromWorld: view.clipFromWorld, corners: outline },
    });
  };
  /** A click on the first corner ends the outline, and so does one on the last, as a double click gives. */
  const addCorner = (place: Place): void => {
    const isOnEnd = [corners[0], corners.at(-1)].some((end) => end && gap(end, place) < SNAP);
    if (isOnEnd) finish(corners);
    else setCorners([...corners, place]);
  };
  const press = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    stroke.current = [pointerPlace(event, event.currentTarget)];
  };
  const move = (event: PointerEvent): void => {
    const place = pointerPlace(event, event.currentTarget);
    const last = stroke.current.at(-1);
    if (last && gap(last, place) > DRAG_STEP) stroke.current.push(place);
    setCursor(place);
  };
  const release = (): void => {
    const places = stroke.current.splice(0);
    if (places.length >= LEAST_CORNERS) finish([...corners, ...places]);
    else if (places.length > 0) addCorner(places[0]);
  };
  const type = (event: KeyboardEvent): void => {
    const step = ARROW_STEPS[event.key];
    if (step) setCursor([cursor[0] + KEY_STEP * step[0], cursor[1] + KEY_STEP * step[1]]);
    else if (event.key === " ") addCorner(cursor);
    else if (event.key === "Enter") finish(corners);
    else if (event.key === "Backspace") setCorners(corners.slice(0, -1));
    else return;
    event.preventDefault();
  };
  return (
    <svg
      className="lasso drawing"
      role="application"
      aria-label="Draw the lasso"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the keys that draw
      tabIndex={0}
      onPointerDown={press}
      onPointerMove={move}
      onPointerUp={release}
      onPointerCancel={() => stroke.current.splice(0)}
      onKeyDown={type}
    >
      <polygon points={[...corners, ...stroke.current, cursor].join(" ")} />
      {corners.length > 0 && <circle cx={corners[0][0]} cy={corners[0][1]} r={5} />}
      <circle className="cursor" cx={cursor[0]} cy={cursor[1]} r={4} />
    </svg>
  );
}
