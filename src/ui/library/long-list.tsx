import { type ReactElement, type ReactNode, useEffect, useRef, useState } from "react";

/** More than fill a tall window. */
const FIRST_ROWS = 20;
const ROWS_AT_A_TIME = 10;
/** In CSS pixels, roughly. */
const ROW_HEIGHT = 53;

interface Props<Item> {
  readonly items: readonly Item[];
  /** Gives a list item with a key. */
  readonly children: (item: Item) => ReactElement;
}

/** A list whose later rows are made only once they are scrolled to, so that hundreds of clouds cost no more than ten. */
export function LongList<Item>({ items, children: row }: Props<Item>): ReactElement {
  const [reached, setReached] = useState<ReadonlySet<number>>(new Set());
  const rows: ReactNode[] = items.slice(0, FIRST_ROWS).map((item) => row(item));
  for (let start = FIRST_ROWS; start < items.length; start += ROWS_AT_A_TIME) {
    const part = items.slice(start, start + ROWS_AT_A_TIME);
    const reach = (): void => setReached((before) => new Set(before).add(start));
    if (reached.has(start)) rows.push(...part.map((item) => row(item)));
    else rows.push(<Gap key={`gap ${start}`} rows={part.length} onReach={reach} />);
  }
  return <ul>{rows}</ul>;
}

function Gap({ rows, onReach }: { readonly rows: number; readonly onReach: () => void }): ReactElement {
  const element = useRef<HTMLLIElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a gap always stands for the same rows
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && onReach());
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return <li ref={element} aria-hidden style={{ height: rows * ROW_HEIGHT }} />;
}
