import type { ReactElement, ReactNode } from "react";
import type { UpDirection } from "../../viewer/up-direction.ts";
import { type Pane, RecoveringPane } from "./pane.tsx";
import { ViewToolbar } from "./view-toolbar.tsx";
import "./viewport.css";

interface Props {
  readonly panes: readonly Pane[];
  /** Without it, the way up is fixed. */
  readonly guessedUp?: UpDirection;
  /** Shown when there is no cloud to see, for another reason than that the user hid them. */
  readonly hint?: string;
  /** The task's own tools. */
  readonly children?: ReactNode;
}

const MOST_IN_ONE_ROW = 3;

export function Viewport({ panes, guessedUp, hint, children }: Props): ReactElement {
  const columns = Math.ceil(panes.length / Math.ceil(panes.length / MOST_IN_ONE_ROW));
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
