import { Download, Ellipsis, Eye, EyeOff, Pencil, Trash2 } from "lucide-react";
import { lazy, type ReactElement, type ReactNode, Suspense, useState } from "react";
import { counted } from "../../core/text.ts";
import { type CloudEntry, removeClouds, updateClouds } from "../../state/workspace.ts";
import { type Action, ActionMenu, IconButton } from "../shared/buttons.tsx";
import { formatNumber } from "../shared/format.ts";

const CloudDialog = lazy(async () => ({ default: (await import("./cloud-dialog.tsx")).CloudDialog }));

interface Props {
  readonly entry: CloudEntry;
  readonly color: string;
  readonly isCurrent?: boolean;
  /** Absent for a cloud that has no place in the view. */
  readonly visibility?: { readonly visible: boolean; readonly toggle: () => void };
  readonly onShowAlone?: () => void;
  /** Those besides Rename, Export and Remove. */
  readonly actions: readonly Action[];
  /** Goes before its colour. */
  readonly tick?: ReactNode;
  /** Goes before the number of points. */
  readonly children?: ReactNode;
}

export function CloudRow({
  entry,
  color,
  isCurrent,
  visibility,
  onShowAlone,
  actions,
  tick,
  children,
}: Props): ReactElement {
  const { name, count, dropped } = entry.cloud;
  const [dialog, setDialog] = useState<"rename" | "export">();
  const common = [
    { label: "Rename…", icon: Pencil, run: () => setDialog("rename") },
    { label: "Export…", icon: Download, run: () => setDialog("export") },
    { label: "Remove", icon: Trash2, run: () => removeClouds([entry.id]) },
  ];
  return (
    <li className={tick ? "library-row ticked" : "library-row"} aria-label={name} aria-current={isCurrent}>
      {tick}
      <input
        type="color"
        aria-label={`Colour of ${name}`}
        value={color}
        onChange={({ target }) => updateClouds([entry.id], { color: target.value })}
      />
      {onShowAlone ? (
        <button type="button" className="row-name clipped" title={`Show only ${name}`} onClick={onShowAlone}>
          {name}
        </button>
      ) : (
        <span className="row-name clipped" title={name}>
          {name}
        </span>
      )}
      {visibility ? (
        <IconButton
          icon={visibility.visible ? Eye : EyeOff}
          label={`${visibility.visible ? "Hide" : "Show"} ${name}`}
          data-off={!visibility.visible || undefined}
          onPress={visibility.toggle}
        />
      ) : (
        <span />
      )}
      <ActionMenu actions={[...actions, ...common]}>
        <IconButton icon={Ellipsis} label={`Actions for ${name}`} />
      </ActionMenu>
      <div className="row-detail muted">
        {children}
        <span className="clipped" title={describe(entry)}>
          {counted(count, "point")}
          {dropped > 0 && `, ${dropped.toLocaleString("en")} left out`}
        </span>
      </div>
      <Suspense>
        {dialog && <CloudDialog entry={entry} purpose={dialog} onClose={() => setDialog(undefined)} />}
      </Suspense>
    </li>
  );
}

function describe({ info: { points, dropped, fields, spacing } }: CloudEntry): string {
  return [
    counted(points, "point") + (spacing === null ? "" : `, about ${formatNumber(spacing, 2)} apart`),
    `Fields: ${fields.join(" ")}`,
    ...(dropped > 0 ? [`${counted(dropped, "row")} without finite coordinates left out`] : []),
  ].join("\n");
}
