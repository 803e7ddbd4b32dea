import { X } from "lucide-react";
import { type ComponentType, Fragment, type ReactElement } from "react";
import { type PointId, selectPoint, useSelection } from "../../state/selection.ts";
import { findCloud, useWorkspace } from "../../state/workspace.ts";
import { IconButton } from "../shared/buttons.tsx";
import { pointValues } from "./point-values.ts";
import "./inspector.css";

export function PointInspector({ Details }: { readonly Details: ComponentType<PointId> }): ReactElement | null {
  const point = useSelection((selection) => selection.point);
  const entry = findCloud(useWorkspace(), point?.cloudId);
  if (!point || !entry) return null;
  return (
    <section className="inspector" aria-label="Point">
      <header className="list-header">
        <h2 className="clipped">
          Point {point.index} <span className="muted">{entry.cloud.name}</span>
        </h2>
        <IconButton icon={X} label="Close point" onPress={() => selectPoint(null)} />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else to take the focus */}
      <div className="inspector-body" tabIndex={0}>
        <dl>
          {pointValues(entry.cloud, point.index).map(([name, text]) => (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd>{text}</dd>
            </Fragment>
          ))}
        </dl>
        <Details {...point} />
      </div>
    </section>
  );
}
