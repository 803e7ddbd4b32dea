import { ChevronRight } from "lucide-react";
import type { ReactElement, ReactNode } from "react";

interface Props {
  readonly title: string;
  /** Sums up what is folded away. */
  readonly status?: string;
  readonly children: ReactNode;
}

export function Fold({ title, status, children }: Props): ReactElement {
  return (
    <details className="options">
      <summary>
        <ChevronRight />
        {title}
        <span className="muted">{status}</span>
      </summary>
      {children}
    </details>
  );
}
