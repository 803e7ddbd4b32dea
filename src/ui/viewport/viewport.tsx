import { type ReactElement, type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import { showFailure } from "../../state/messages.ts";
import type { PointId } from "../../state/selection.ts";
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
          <PaneView key={pane.id} {...pane} />
        ))}
      </div>
    </section>
  );
}

function PaneView({ content, onPick, onPivot, linked }: Pane): ReactElement {
  const container = useRef<HTMLDivElement>(null);
  const viewer = useRef<Viewer>(null);
  const pick = useEffectEvent((point: PointId | null) => onPick?.(point));
  const pivot = useEffectEvent(() => onPivot?.());
  const lead = useEffectEvent((leader: Viewer) => {
    for (const other of linked ? viewers : []) if (other !== leader) other.lookLike(leader);
  });

  useLayoutEffect(() => {
    if (!container.current) return;
    try {
      const created: Viewer = new Viewer(container.current, {
        onPick: (picked) => pick(picked && { cloudId: picked.layerId, index: picked.index }),
        onPivot: () => pivot(),
        onCameraMove: () => lead(created),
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

  useEffect(() => viewer.current?.setContent(content), [content]);

  return <div ref={container} className="viewer" />;
}
