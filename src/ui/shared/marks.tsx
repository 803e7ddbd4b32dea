import { TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";

export function Swatch({ color }: { readonly color: string }): ReactElement {
  return <span className="swatch" style={{ background: color }} />;
}

/** Says that what is shown beside it needs the user's attention. */
export function Notice({ children }: { readonly children: ReactNode }): ReactElement {
  return (
    <p className="notice" role="status">
      <TriangleAlert />
      <span>{children}</span>
    </p>
  );
}
