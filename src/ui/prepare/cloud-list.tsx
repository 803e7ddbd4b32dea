import { CopyPlus } from "lucide-react";
import type { ReactElement } from "react";
import { toggled } from "../../state/align/display.ts";
import { chooseClouds } from "../../state/prepare/chosen.ts";
import { duplicateCloud } from "../../state/prepare/names.ts";
import { showOnly, updateClouds, useWorkspace } from "../../state/workspace.ts";
import { CloudRow } from "../library/cloud-row.tsx";
import { useChosen } from "./use-chosen.ts";
import { useCloudColor } from "./use-cloud-color.ts";

/** Every cloud of the workspace, with a tick on those that an edit applies to. */
export function CloudList(): ReactElement {
  const clouds = useWorkspace((workspace) => workspace.clouds);
  const chosenIds = useChosen().map(({ id }) => id);
  const colorOf = useCloudColor();
  const areAllChosen = chosenIds.length === clouds.length;
  if (clouds.length === 0) {
    return (
      <div className="library">
        <p className="library-empty muted">Your clouds appear here.</p>
      </div>
    );
  }
  return (
    <div className="library">
      <section aria-label="Clouds">
        <header className="list-header">
          <h2>
            Clouds <span className="muted">{clouds.length}</span>
          </h2>
          {clouds.length > 1 && (
            <button
              type="button"
              className="link list-link"
              onClick={() => chooseClouds(areAllChosen ? [] : clouds.map(({ id }) => id))}
            >
              {areAllChosen ? "Tick none" : "Tick all"}
            </button>
          )}
        </header>
        <ul>
          {clouds.map((entry) => {
            const { id, visible, cloud } = entry;
            return (
              <CloudRow
                key={id}
                entry={entry}
                color={colorOf(entry)}
                isCurrent={chosenIds.includes(id)}
                tick={
                  <input
                    type="checkbox"
                    aria-label={`Work on ${cloud.name}`}
                    checked={chosenIds.includes(id)}
                    onChange={() => chooseClouds(toggled(chosenIds, id))}
                  />
                }
                visibility={{ visible, toggle: () => updateClouds([id], { visible: !visible }) }}
                onShowAlone={() => {
                  showOnly([id]);
                  chooseClouds([id]);
                }}
                actions={[{ label: "Duplicate", icon: CopyPlus, run: () => duplicateCloud(id) }]}
              />
            );
          })}
        </ul>
      </section>
    </div>
  );
}
