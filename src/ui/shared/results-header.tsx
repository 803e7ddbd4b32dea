import { Download, Image } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { savePicture } from "../viewport/save-picture.ts";
import { type Action, ActionMenu, Button } from "./buttons.tsx";
import "./results.css";

interface Props {
  /** The heading. */
  readonly children: ReactNode;
  readonly tools?: ReactNode;
  /** Those besides the picture. Without them there is no Export menu. */
  readonly exports?: readonly Action[];
}

export function ResultsHeader({ children, tools, exports }: Props): ReactElement {
  return (
    <header className="results-header">
      <h2 className="clipped" aria-live="polite" tabIndex={-1}>
        {children}
      </h2>
      {tools}
      {exports && (
        <ActionMenu actions={[...exports, { label: "Picture as PNG", icon: Image, run: savePicture }]}>
          <Button icon={Download}>Export</Button>
        </ActionMenu>
      )}
    </header>
  );
}
