import type { ReactElement } from "react";
import { openTool, useTool } from "../../state/prepare/tools.ts";

export function InspectLink(): ReactElement | null {
  if (useTool() === "inspect") return null;
  return (
    <p>
      <button type="button" className="link" onClick={() => openTool("inspect")}>
        Inspect its normal and descriptor
      </button>
    </p>
  );
}
