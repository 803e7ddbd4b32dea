import { type ReactElement, type ReactNode, useId } from "react";
import type { CloudEntry } from "../../state/workspace.ts";

interface Props {
  /** Its label. */
  readonly children: ReactNode;
  /** Its tooltip. */
  readonly title?: string;
  readonly entries: readonly CloudEntry[];
  readonly chosen: CloudEntry | undefined;
  /** With it, no cloud can be chosen too, which gives an empty id. */
  readonly noneTitle?: string;
  readonly onChoose: (cloudId: string) => void;
}

/** A label and a list, as two cells of a grid. */
export function CloudSelect({ children, title, entries, chosen, noneTitle, onChoose }: Props): ReactElement {
  const id = useId();
  return (
    <>
      <label htmlFor={id} className="class-name" title={title}>
        {children}
      </label>
      <select
        id={id}
        value={chosen?.id ?? ""}
        disabled={entries.length === 0}
        onChange={({ target }) => onChoose(target.value)}
      >
        {(noneTitle || !chosen) && (
          <option value="">{noneTitle ?? (entries.length > 0 ? "Choose…" : "No scans yet")}</option>
        )}
        {entries.map((entry) => (
          <option key={entry.id} value={entry.id}>
            {entry.cloud.name}
          </option>
        ))}
      </select>
    </>
  );
}
