import { type ReactElement, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { showFailure } from "../../state/messages.ts";
import type { PointId } from "../../state/selection.ts";
import { useCameras } from "../../state/view.ts";
import type { CameraRig, Projection } from "../../viewer/camera-rig.ts";
import type { Content } from "../../viewer/content.ts";
import type { Viewer } from "../../viewer/viewer.ts";
import { loadViewer, viewers } from "./viewers.ts";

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

/** A graphics driver that has been reset needs a moment before it gives a new context. */
const RECOVERY_MS = 500;

/** The browser need not give a lost WebGL context back, so the view starts afresh with a new one. */
export function RecoveringPane(pane: Pane): ReactElement {
  const [losses, setLosses] = useState(0);
  return <PaneView key={losses} {...pane} onLost={() => setTimeout(() => setLosses(losses + 1), RECOVERY_MS)} />;
}

/** A camera that frames its subject by itself leaves that of another subject to come back to. */
function saveCamera(id: string, { stance, subjectName }: CameraRig): void {
  if (stance || useCameras.getState()[id]?.subject === subjectName) useCameras.setState({ [id]: stance });
}

function PaneView({ id, content, onPick, onPivot, linked, over, onLost }: Pane & { onLost: () => void }): ReactElement {
  const container = useRef<HTMLDivElement>(null);
  const [viewer, setViewer] = useState<Viewer>();
  const [projection, setProjection] = useState<Projection>();
  const pick = useEffectEvent((point: PointId | null) => onPick?.(point));
  const pivot = useEffectEvent(() => onPivot?.());
  const lose = useEffectEvent(onLost);
  const lead = useEffectEvent(() => {
    if (!viewer) return;
    for (const other of linked ? viewers : []) if (other !== viewer) other.lookLike(viewer);
    saveCamera(id, viewer.rig);
  });
  const follow = useEffectEvent((drawn: Projection) => {
    if (over && JSON.stringify(drawn) !== JSON.stringify(projection)) setProjection(drawn);
  });

  useEffect(() => {
    const unmounted = new AbortController();
    const start = async (): Promise<void> => {
      const Viewer = await loadViewer();
      if (unmounted.signal.aborted || !container.current) return;
      const created = new Viewer(container.current, {
        onPick: (picked) => pick(picked && { cloudId: picked.layerId, index: picked.index }),
        onPivot: () => pivot(),
        onCameraMove: () => lead(),
        onDraw: (drawn) => follow(drawn),
        onContextLost: () => lose(),
        onFailure: (error) => showFailure("Loading the handles", error),
      });
      viewers.add(created);
      unmounted.signal.onabort = (): void => {
        viewers.delete(created);
        created.dispose();
      };
      await created.ready;
      if (!unmounted.signal.aborted) setViewer(created);
    };
    start().catch((error) => showFailure("Starting the 3D view, which needs WebGL 2,", error));
    return () => unmounted.abort();
  }, []);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new `over` needs the projection of a new drawing
  useEffect(() => viewer?.setContent(content, useCameras.getState()[id]), [viewer, id, content, !over]);

  return (
    <div className="viewer">
      <div ref={container} className="canvases" />
      {projection && over?.(projection)}
    </div>
  );
}
