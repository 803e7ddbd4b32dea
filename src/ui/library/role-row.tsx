import { Ban, ClipboardCheck, GraduationCap, ScanSearch, SquareDashedMousePointer } from "lucide-react";
import { memo, type ReactElement } from "react";
import { startCutting } from "../../state/detect/cutting.ts";
import { changeRole, findObjects } from "../../state/detect/search.ts";
import { ROLE_TITLES } from "../../state/role.ts";
import { type CloudEntry, isLabelled, type Role, showOnly, updateClouds } from "../../state/workspace.ts";
import type { Action } from "../shared/buttons.tsx";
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

const ROLE_ICONS = { scene: ScanSearch, training: GraduationCap, test: ClipboardCheck, background: Ban };

/** They give clouds of one role each of the others. */
export function roleActions(ids: readonly string[], own: Role): Action[] {
  return (Object.keys(ROLE_ICONS) as Role[])
    .filter((role) => role !== own)
    .map((role) => ({
      label: `Use as ${ROLE_TITLES[role]}`,
      icon: ROLE_ICONS[role],
      run: () => changeRole(ids, role),
    }));
}

export const RoleRow = memo(function RoleRow({ entry, color, isScene }: Props): ReactElement {
  const { id, role, visible } = entry;
  const cut = { label: "Cut examples out of it", icon: SquareDashedMousePointer, run: () => startCutting(id) };
  return (
    <CloudRow
      entry={entry}
      color={color}
      isCurrent={isScene}
      visibility={{ visible, toggle: () => updateClouds([id], { visible: !visible }) }}
      onShowAlone={() => (role === "scene" ? findObjects(id) : showOnly([id]))}
      actions={[...roleActions([id], role), cut]}
    >
      {isLabelled(entry) && (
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
