import { Ellipsis, Eye, EyeOff, Trash2 } from "lucide-react";
import type { ReactElement } from "react";
import {
  classNames,
  cloudsWithRole,
  type Role,
  removeClouds,
  showOnly,
  updateClouds,
  useWorkspace,
} from "../../state/workspace.ts";
import { ActionMenu, IconButton } from "../shared/buttons.tsx";
import { classColors, cloudColor } from "../shared/palette.ts";
import { useTheme } from "../shared/theme.ts";
import { LongList } from "./long-list.tsx";
import { ModelRow } from "./model-row.tsx";
import { CLASS_LIST_ID, RoleRow, roleActions } from "./role-row.tsx";
import "./library.css";

/** More would push the models out of sight. */
const FEW_SCENES = 8;

/** The clouds and models of the workspace. The lists that may run to hundreds come last. */
export function Library(): ReactElement {
  const workspace = useWorkspace();
  const { clouds, models, modelId } = workspace;
  const scenes = <CloudList cloudRole="scene" title="Scenes" />;
  const hasManyScenes = cloudsWithRole(workspace, "scene").length > FEW_SCENES;
  return (
    <div className="library">
      {clouds.length + models.length === 0 && (
        <p className="library-empty muted">Your clouds and models appear here.</p>
      )}
      {!hasManyScenes && scenes}
      {models.length > 0 && (
        <section aria-label="Models">
          <header className="list-header">
            <h2>Models</h2>
          </header>
          <ul>
            {models.map((entry) => (
              <ModelRow key={entry.id} entry={entry} inUse={entry.id === modelId} />
            ))}
          </ul>
        </section>
      )}
      {hasManyScenes && scenes}
      <CloudList cloudRole="background" title="Background" />
      <CloudList cloudRole="training" title="Training examples" />
      <CloudList cloudRole="test" title="Test clouds" />
      <datalist id={CLASS_LIST_ID}>
        {classNames(workspace).map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </div>
  );
}

function CloudList({ cloudRole, title }: { readonly cloudRole: Role; readonly title: string }): ReactElement | null {
  const workspace = useWorkspace();
  const { cloud: plain } = useTheme();
  const entries = cloudsWithRole(workspace, cloudRole);
  if (entries.length === 0) return null;
  const ids = entries.map(({ id }) => id);
  const classColor = classColors(workspace);
  const all = `all ${title.toLowerCase()}`;
  const allVisible = entries.every(({ visible }) => visible);
  return (
    <section aria-label={title}>
      <header className="list-header">
        <h2>
          {title} <span className="muted">{entries.length}</span>
        </h2>
        {entries.length > 1 && (
          <>
            <IconButton
              icon={allVisible ? Eye : EyeOff}
              label={`${allVisible ? "Hide" : "Show"} ${all}`}
              onPress={() => (allVisible ? updateClouds(ids, { visible: false }) : showOnly(ids))}
            />
            <ActionMenu
              actions={[
                ...roleActions(ids, cloudRole),
                { label: `Remove ${all}`, icon: Trash2, run: () => removeClouds(ids) },
              ]}
            >
              <IconButton icon={Ellipsis} label={`Actions for ${all}`} />
            </ActionMenu>
          </>
        )}
      </header>
      <LongList items={entries}>
        {(entry) => (
          <RoleRow
            key={entry.id}
            entry={entry}
            color={cloudColor(entry, classColor, plain)}
            isScene={entry.id === workspace.sceneId}
          />
        )}
      </LongList>
    </section>
  );
}
