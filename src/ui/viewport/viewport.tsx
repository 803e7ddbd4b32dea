import { type ReactElement, type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { showFailure } from "../../state/messages.ts";
import type { PointId } from "../../state/selection.ts";
import { useCameras } from "../../state/view.ts";
import type { CameraRig, Projection } from "../../viewer/camera-rig.ts";
import type { Content } from "../../viewer/content.ts";
import type { UpDirection } from "../../viewer/up-direction.ts";
import { Viewer } from "../../viewer/viewer.ts";
import { ViewToolbar } from "./view-toolbar.tsx";
import { viewers } from "./viewers.ts";
import "./viewport.css";

/** One 3D view. */
export interface Pane {
  readonly id: string;
  readonly content: Content;
  readonly onPick?: (point: PointId | null) => void;
  readonly onPivot?: () => void;
  /** Its camera leads those of the other panes. */
  readonly linked?: boolean;
  /** What lies over the canvas and follows the camera. */
  readonly over?: (view: Projection) => ReactNode;
}

interface Props {
  readonly panes: readonly Pane[];
  readonly guessedUp: UpDirection;
  /** Shown when there is no cloud to see, for another reason than that the user hid them. */
  readonly hint?: string;
  /** The task's own tools. */
  readonly children?: ReactNode;
}

const MOST_IN_ONE_ROW = 3;
/** A graphics driver that has been reset needs a moment before it gives a new context. */
const RECOVERY_MS = 500;

export function Viewport({ panes, guessedUp, hint, children }: Props): ReactElement {
  const columns = panes.length <= MOST_IN_ONE_ROW ? panes.length : Math.ceil(panes.length / 2);
  return (
    <section className="viewport" aria-label="Viewer">
      {panes.some(({ content }) => content.clouds.length > 0) ? (
        <ViewToolbar guessedUp={guessedUp}>{children}</ViewToolbar>
      ) : (
        <p className="viewport-hint">{hint ?? "Every cloud is hidden. Show one from the list."}</p>
      )}
      <div
        className={panes.some(({ content }) => content.heading) ? "panes headed" : "panes"}
        style={{ gridTemplateColumns: `repeat(${columns}, 1fr)` }}
      >
        {panes.map((pane) => (
          <RecoveringPane key={pane.id} {...pane} />
        ))}
      </div>
    </section>
  );
}

/** The browser need not give a lost WebGL context back, so the view starts afresh with a new one. */
function RecoveringPane(pane: Pane): ReactElement {
  const [losses, setLosses] = useState(0);
  return <PaneView key={losses} {...pane} onLost={() => setTimeout(() => setLosses(losses + 1), RECOVERY_MS)} />;
}

/** A camera that frames its subject by itself leaves that of another subject to come back to. */
function saveCamera(id: string, { stance, subjectName }: CameraRig): void {
  if (stance || useCameras.getState()[id]?.subject === subjectName) useCameras.setState({ [id]: stance });
}

function PaneView({ id, content, onPick, onPivot, linked, over, onLost }: Pane & { onLost: () => void }): ReactElement {
  const [projection, setProjection] = useState<Projection>();
  const container = useRef<HTMLDivElement>(null);
  const viewer = useRef<Viewer>(null);
  const pick = useEffectEvent((point: PointId | null) => onPick?.(point));
  const pivot = useEffectEvent(() => onPivot?.());
  const lead = useEffectEvent((leader: Viewer) => {
    for (const other of linked ? viewers : []) if (other !== leader) other.lookLike(leader);
    saveCamera(id, leader.rig);
  });
  const lose = useEffectEvent(onLost);
  const follow = useEffectEvent((drawn: Projection) => {
    if (over && JSON.stringify(drawn) !== JSON.stringify(projection)) setProjection(drawn);
  });

  useLayoutEffect(() => {
    if (!container.current) return;
    try {
      const created: Viewer = new Viewer(container.current, {
        onPick: (picked) => pick(picked && { cloudId: picked.layerId, index: picked.index }),
        onPivot: () => pivot(),
        onCameraMove: () => lead(created),
        onDraw: (drawn) => follow(drawn),
        onContextLost: () => lose(),
        onFailure: (error) => showFailure("Loading the handles", error),
      });
      viewer.current = created;
      viewers.add(created);
      return () => {
        viewers.delete(created);
        created.dispose();
      };
    } catch (error) {
      showFailure("Starting the 3D view, which needs WebGL 2,", error);
    }
  }, []);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new `over` needs the projection of a new drawing
  useEffect(() => viewer.current?.setContent(content, useCameras.getState()[id]), [id, content, !over]);

  return (
    <div className="viewer">
      <div ref={container} className="canvases" />
      {projection && over?.(projection)}
    </div>
  );
}
