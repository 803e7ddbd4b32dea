import { type ReactElement, useEffect, useLayoutEffect, useRef } from "react";
import { inspectPoint } from "../../state/detect.ts";
import { showFailure } from "../../state/messages.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { Viewer } from "../../viewer/viewer.ts";
import { useView } from "./use-view.ts";
import { viewerRef } from "./view-settings.ts";
import { ViewToolbar } from "./view-toolbar.tsx";
import "./viewport.css";

export function Viewport(): ReactElement {
  const container = useRef<HTMLDivElement>(null);
  const hasClouds = useWorkspace(({ clouds }) => clouds.length > 0);
  const view = useView();

  useLayoutEffect(() => {
    if (!container.current) return;
    try {
      viewerRef.current = new Viewer(container.current, (picked) =>
        inspectPoint(picked && { cloudId: picked.layerId, index: picked.index }),
      );
    } catch (error) {
      showFailure("Starting the 3D view, which needs WebGL 2,", error);
    }
    return () => {
      viewerRef.current?.dispose();
      viewerRef.current = null;
    };
  }, []);

  useEffect(() => viewerRef.current?.setContent(view.content), [view.content]);

  return (
    <section className="viewport" aria-label="Viewer">
      {view.content.clouds.length > 0 ? (
        <ViewToolbar view={view} />
      ) : (
        <p className="viewport-hint">
          {hasClouds ? "Every cloud is hidden. Show one from the list." : "Drop a cloud here to search it."}
        </p>
      )}
      <div ref={container} className="viewer" />
    </section>
  );
}
