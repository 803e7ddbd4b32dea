import { Ellipsis, Eye, EyeOff, GraduationCap, ScanSearch, Trash2 } from "lucide-react";
import { memo, type ReactElement } from "react";
import { counted } from "../../core/text.ts";
import { changeRole, findObjects } from "../../state/detect.ts";
import { type CloudEntry, removeClouds, showOnly, updateClouds } from "../../state/workspace.ts";
import { ActionMenu, IconButton } from "../shared/buttons.tsx";
import { formatNumber } from "../shared/format.ts";

/** Of the list that suggests the classes already in use. */
export const CLASS_LIST_ID = "class-names";

interface Props {
  readonly entry: CloudEntry;
  readonly color: string;
  /** Whether it is the scene whose result is shown. */
  readonly isScene: boolean;
}

export const CloudRow = memo(function CloudRow({ entry, color, isScene }: Props): ReactElement {
  const { id, role, visible } = entry;
  const { name, count, dropped } = entry.cloud;
  const isExample = role === "training";
  const actions = [
    isExample
      ? { label: "Use as scene", icon: ScanSearch, run: () => changeRole(id, "scene") }
      : { label: "Use as training example", icon: GraduationCap, run: () => changeRole(id, "training") },
    { label: "Remove", icon: Trash2, run: () => removeClouds([id]) },
  ];
  return (
    <li className="library-row" aria-label={name} aria-current={isScene}>
      <input
        type="color"
        aria-label={`Colour of ${name}`}
        value={color}
        onChange={({ target }) => updateClouds([id], { color: target.value })}
      />
      <button
        type="button"
        className="row-name clipped"
        title={`Show only ${name}`}
        onClick={() => (isExample ? showOnly([id]) : findObjects(id))}
      >
        {name}
      </button>
      <IconButton
        icon={visible ? Eye : EyeOff}
        label={`${visible ? "Hide" : "Show"} ${name}`}
        data-off={!visible || undefined}
        onPress={() => updateClouds([id], { visible: !visible })}
      />
      <ActionMenu actions={actions}>
        <IconButton icon={Ellipsis} label={`Actions for ${name}`} />
      </ActionMenu>
      <div className="row-detail muted">
        {isExample && <ClassField entry={entry} />}
        <span className="clipped" title={describe(entry)}>
          {counted(count, "point")}
          {dropped > 0 && !isExample && `, ${dropped.toLocaleString("en")} left out`}
        </span>
      </div>
    </li>
  );
});

function describe({ info: { points, dropped, fields, spacing } }: CloudEntry): string {
  return [
    counted(points, "point") + (spacing === null ? "" : `, about ${formatNumber(spacing, 2)} apart`),
    `Fields: ${fields.join(" ")}`,
    ...(dropped > 0 ? [`${counted(dropped, "row")} without finite coordinates left out`] : []),
  ].join("\n");
}

/** Takes effect on Enter or on leaving, so that half-typed names never become classes. */
function ClassField({ entry: { id, className, cloud } }: Pick<Props, "entry">): ReactElement {
  const commit = (input: HTMLInputElement): void => {
    input.value = input.value.trim() || className;
    if (input.value !== className) updateClouds([id], { className: input.value });
  };
  return (
    <input
      aria-label={`Class of ${cloud.name}`}
      title="Class"
      list={CLASS_LIST_ID}
      spellCheck={false}
      defaultValue={className}
      onBlur={({ currentTarget }) => commit(currentTarget)}
      onKeyDown={({ key, currentTarget }) => {
        if (key === "Escape") currentTarget.value = className;
        if (key === "Enter") commit(currentTarget);
      }}
    />
  );
}
