import type { ReactElement, ReactNode } from "react";

interface Props {
  /** A plural. */
  readonly title: string;
  readonly count: number;
  readonly ticked?: number;
  /** Absent where the rows have no ticks. */
  readonly onTickAll?: (isTicked: boolean) => void;
  /** The list. */
  readonly children: ReactNode;
}

/** The frame of a list of clouds among which the user chooses. */
export function TickedList({ title, count, ticked = 0, onTickAll, children }: Props): ReactElement {
  return (
    <div className="library">
      {count === 0 ? (
        <p className="library-empty muted">Your {title.toLowerCase()} appear here.</p>
      ) : (
        <section aria-label={title}>
          <header className="list-header">
            <h2>
              {title} <span className="muted">{count}</span>
            </h2>
            {count > 1 && onTickAll && (
              <button type="button" className="link list-link" onClick={() => onTickAll(ticked < count)}>
                {ticked < count ? "Tick all" : "Tick none"}
              </button>
            )}
          </header>
          {children}
        </section>
      )}
    </div>
  );
}
