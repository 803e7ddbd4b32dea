import { GraduationCap, ScanSearch } from "lucide-react";
import { memo, type ReactElement } from "react";
import { changeRole, findObjects } from "../../state/detect.ts";
import { type CloudEntry, showOnly, updateClouds } from "../../state/workspace.ts";
import { CloudRow } from "./cloud-row.tsx";
import { NameField } from "./name-field.tsx";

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
      {isExample && (
        <NameField
          aria-label={`Class of ${entry.cloud.name}`}
          title="Class"
          list={CLASS_LIST_ID}
          name={entry.className}
          onRename={(className) => updateClouds([id], { className })}
        />
      )}
    </CloudRow>
  );
});
