import { GraduationCap, ScanSearch } from "lucide-react";
import { memo, type ReactElement, useEffect, useRef } from "react";
import { changeRole, findObjects } from "../../state/detect.ts";
import { type CloudEntry, showOnly, updateClouds } from "../../state/workspace.ts";
import { CloudRow } from "./cloud-row.tsx";

/** Of the list that suggests the classes already in use. */
export const CLASS_LIST_ID = "class-names";

interface Props {
  readonly entry: CloudEntry;
  readonly color: string;
  /** Whether it is the scene whose result is shown. */
  readonly isScene: boolean;
}

/** A training example or a scene. */
export const RoleRow = memo(function RoleRow({ entry, color, isScene }: Props): ReactElement {
  const { id, role, visible } = entry;
  const isExample = role === "training";
  const otherRole = isExample
    ? { label: "Use as scene", icon: ScanSearch, run: () => changeRole(id, "scene") }
    : { label: "Use as training example", icon: GraduationCap, run: () => changeRole(id, "training") };
  return (
    <CloudRow
      entry={entry}
      color={color}
      isCurrent={isScene}
      visibility={{ visible, toggle: () => updateClouds([id], { visible: !visible }) }}
      onShowAlone={() => (isExample ? showOnly([id]) : findObjects(id))}
      actions={[otherRole]}
    >
      {isExample && <ClassField entry={entry} />}
    </CloudRow>
  );
});

/** Takes effect on Enter or on leaving, so that half-typed names never become classes. */
function ClassField({ entry: { id, className, cloud } }: Pick<Props, "entry">): ReactElement {
  const field = useRef<HTMLInputElement>(null);
  // Undo changes the class behind the field's back.
  useEffect(() => {
    if (field.current) field.current.value = className;
  }, [className]);
  const commit = (input: HTMLInputElement): void => {
    input.value = input.value.trim() || className;
    if (input.value !== className) updateClouds([id], { className: input.value });
  };
  return (
    <input
      ref={field}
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
