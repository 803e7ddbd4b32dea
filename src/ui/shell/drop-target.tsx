import { type ReactElement, useEffect, useState } from "react";
import { openFiles } from "../../state/open-files.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { droppedFiles } from "../shared/incoming-files.ts";
import { useOpenTask } from "./tasks.ts";

/** Takes files that are dropped anywhere on the page, and says meanwhile what will become of them. */
export function DropTarget(): ReactElement | null {
  // The page gets an enter and a leave for each element that a drag crosses.
  const [depth, setDepth] = useState(0);
  const hint = useWorkspace(useOpenTask().dropHint);

  useEffect(() => {
    const listening = new AbortController();
    const on = (type: "dragenter" | "dragover" | "dragleave" | "drop", handle?: (files: DataTransfer) => void): void =>
      window.addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          handle?.(event.dataTransfer);
        },
        { signal: listening.signal },
      );
    on("dragenter", () => setDepth((value) => value + 1));
    on("dragleave", () => setDepth((value) => Math.max(0, value - 1)));
    on("dragover");
    on("drop", (files) => {
      setDepth(0);
      openFiles(droppedFiles(files));
    });
    return () => listening.abort();
  }, []);

  if (depth === 0) return null;
  return (
    <div className="drop-target" role="status">
      <p className="floating">{hint}</p>
    </div>
  );
}
